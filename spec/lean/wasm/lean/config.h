// Takes the place of the toolchain's, which differs from one build of Lean to the next.
#include <lean/version.h>
#define LEAN_IS_STAGE0 0
// lean.h then keeps each object's size in its header, and calls the allocator in runtime.c.
#define LEAN_MIMALLOC
// Its name for 32-bit WebAssembly.
#define LEAN_EMSCRIPTEN
