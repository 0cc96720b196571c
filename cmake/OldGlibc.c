// What the archives of LLVM and libstdc++ use of glibc 2.36, and 2.31 lacks.

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

// Zero is always safe: reference counts are then atomic.
char __libc_single_threaded = 0;

struct mallinfo2 {
  size_t arena, ordblks, smblks, hblks, hblkhd, usmblks, fsmblks, uordblks,
      fordblks, keepcost;
};

struct mallinfo2 mallinfo2(void) {
  struct mallinfo Old = mallinfo();
  return (struct mallinfo2){(unsigned)Old.arena,    (unsigned)Old.ordblks,
                            (unsigned)Old.smblks,   (unsigned)Old.hblks,
                            (unsigned)Old.hblkhd,   (unsigned)Old.usmblks,
                            (unsigned)Old.fsmblks,  (unsigned)Old.uordblks,
                            (unsigned)Old.fordblks, (unsigned)Old.keepcost};
}

uint32_t arc4random(void) {
  uint32_t Value;
  if (getentropy(&Value, sizeof Value) != 0)
    abort();
  return Value;
}
