// What is declared only so that a kernel that uses it is told why it cannot run.
#pragma once

#define __LS_UNSUPPORTED(Result, name, what)                                                                           \
    template <class Value = float, class... Arguments> __LS_DEVICE Result name(const Arguments&...) {                  \
        __cl::unsupported(what);                                                                                       \
        return Result();                                                                                               \
    }

typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum { cudaTextureType1D = 1, cudaTextureType2D, cudaTextureType3D };
template <class Texel, int dimensions = 1, cudaTextureReadMode mode = cudaReadModeElementType> struct texture {};

__LS_UNSUPPORTED(Value, tex1Dfetch, "textures") __LS_UNSUPPORTED(Value, tex1D, "textures")
__LS_UNSUPPORTED(Value, tex2D, "textures") __LS_UNSUPPORTED(Value, tex3D, "textures")
__LS_UNSUPPORTED(Value, surf2Dread, "surfaces") __LS_UNSUPPORTED(void, surf2Dwrite, "surfaces")
__LS_DEVICE long clock() {
    __cl::unsupported("reading the clock");
    return 0;
}
__LS_DEVICE long long clock64() { return clock(); }
__LS_DEVICE void __trap() { __assert_fail("", "", 0, ""); }
