// The C library, and other host functions that matter to CUDA memory.

#include "api/Table.h"

namespace cudatidy::api {

using namespace rows;

// clang-format off
static void addHeap(Table &T) {
  constexpr ResourceType Heap = {Resource::HostMemory, "host memory", "free realloc"};
  T.allocator("malloc", Heap, {allocates(ReturnValue, {0})});
  T.allocator("valloc", Heap, {allocates(ReturnValue, {0})});
  T.allocator("calloc", Heap, {allocates(ReturnValue, {1, 0})});
  T.allocator("aligned_alloc", Heap, {allocates(ReturnValue, {1})});
  T.allocator("memalign", Heap, {allocates(ReturnValue, {1})});
  T.allocator("realloc", Heap, {releases(0), allocates(ReturnValue, {1})});
  T.allocator("posix_memalign", Heap, {allocates(0, {2})}).ReturnsStatus = true;
  T.release("free", Resource::HostMemory);
}

static void addAccesses(Table &T) {
  T.add("memcpy", Copy, {writes(0, Cpu, {2}), reads(1, Cpu, {2})});
  T.add("memmove", Copy, {writes(0, Cpu, {2}), reads(1, Cpu, {2})});
  T.add("memset", Fill, {writes(0, Cpu, {2})});
  T.add("bzero", Fill, {writes(0, Cpu, {1})});
  T.add("memcmp", None, {reads(0, Cpu, {2}), reads(1, Cpu, {2})});
  T.add("memchr", None, {reads(0, Cpu)});
  T.add("qsort", None, {writes(0, Cpu, {2, 1})});
  T.add("bsearch", None, {reads(1, Cpu, {3, 2})});

  for (const char *Name : {"strcpy", "strncpy", "strcat", "strncat"})
    T.add(Name, None, {writes(0, Cpu), reads(1, Cpu)});
  for (const char *Name : {"strcmp", "strncmp", "strstr"})
    T.add(Name, None, {reads(0, Cpu), reads(1, Cpu)});
  for (const char *Name : {"strlen", "strchr", "strdup", "puts", "fputs"})
    T.add(Name, None, {reads(0, Cpu)});

  T.add("fread", None, {writes(0, Cpu, {1, 2})});
  T.add("fwrite", None, {reads(0, Cpu, {1, 2})});
  T.add("fgets", None, {writes(0, Cpu)});
  for (const char *Name : {"read", "pread", "recv"})
    T.add(Name, None, {writes(1, Cpu, {2})});
  for (const char *Name : {"write", "pwrite", "send"})
    T.add(Name, None, {reads(1, Cpu, {2})});
}

static void addProcess(Table &T) {
  for (const char *Name : {"exit", "_exit", "_Exit", "quick_exit", "abort", "terminate"})
    T.add(Name, EndProcess);
  for (const char *Name : {"atoi", "atol", "atoll", "strtol", "strtoll", "strtoul", "strtoull", "stoi", "stol", "stoll", "stoul", "stoull"})
    T.add(Name, ReadInput);

  T.add("pthread_create", HandToThread, {uses(3)});
  T.add("thrd_create", HandToThread, {uses(2)});
  T.add("g_thread_new", HandToThread, {uses(2)});
  T.add("gst_buffer_new_wrapped", HandToThread, {uses(0)});
  T.add("gst_buffer_new_wrapped_full", HandToThread, {uses(1)});
  T.add("gst_memory_new_wrapped", HandToThread, {uses(1)});
}

void addHostRows(Table &T) {
  addHeap(T);
  addAccesses(T);
  addProcess(T);
}
// clang-format on

} // namespace cudatidy::api
