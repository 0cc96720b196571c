// The verifier notices each kind of mistake.
// RUN: verify-models %build '%S/Inputs/mistaken.yaml gpu::' %s
// CHECK: absent: gpu::blurr
// CHECK: wrong: gpu::copy: argument 1 is no pointer to write through
// CHECK: wrong: gpu::fill: argument 1 is no pointer to read through
// CHECK: absent: gpu::Image::pixel
// CHECK: absent: gpu::Picture
// CHECK: 4 names verified
namespace gpu {
void blur(), copy(void *to, const void *from), fill(void *to, int value);
struct Base {
  int width() const;
};
struct Image : Base {
  void *pixels();
};
using Picture = Image;
} // namespace gpu
