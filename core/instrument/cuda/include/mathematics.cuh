// The mathematics library.
#pragma once

namespace __cl {
template <bool holds, class Type> struct Only {};
template <class Type> struct Only<true, Type> { typedef Type type; };
template <class Number> using IfWhole = typename Only<__is_integral(Number), double>::type;

template <class Number> __device__ Number min(Number, Number);
template <class Number> __device__ Number max(Number, Number);
template <class Number> __device__ Number fma(Number, Number, Number);
template <class Number> __device__ Number ldexp(Number, int);
template <class Number> __device__ Number pown(Number, int);
template <class Number> __device__ Number frexp(Number, int*);
template <class Number> __device__ Number modf(Number, Number*);
template <class Number> __device__ Number remquo(Number, Number, int*);
template <class Number> __device__ int ilogb(Number);
} // namespace __cl

// Those of C++, which are overloaded and in std too.
#define __LS_STANDARD_1(name)                                                                                          \
    __LS_EXTRA_1(name)                                                                                                 \
    template <class Number> __LS_DEVICE __cl::IfWhole<Number> name(Number x) { return __cl::name((double)x); }         \
    namespace std { using ::name; using ::name##f; }
#define __LS_EXTRA_1(name)                                                                                             \
    namespace __cl { template <class Number> __device__ Number name(Number); }                                         \
    __LS_DEVICE float name##f(float x) { return __cl::name(x); }                                                       \
    __LS_DEVICE float name(float x) { return __cl::name(x); }                                                          \
    __LS_DEVICE double name(double x) { return __cl::name(x); }
#define __LS_STANDARD_2(name)                                                                                          \
    namespace __cl { template <class Number> __device__ Number name(Number, Number); }                                 \
    __LS_DEVICE float name##f(float x, float y) { return __cl::name(x, y); }                                           \
    __LS_DEVICE float name(float x, float y) { return __cl::name(x, y); }                                              \
    __LS_DEVICE double name(double x, double y) { return __cl::name(x, y); }                                           \
    namespace std { using ::name; using ::name##f; }
#define __LS_TEST(name)                                                                                                \
    namespace __cl { template <class Number> __device__ int name(Number); }                                            \
    __LS_DEVICE bool name(float x) { return __cl::name(x); }                                                           \
    __LS_DEVICE bool name(double x) { return __cl::name(x); }                                                          \
    namespace std { using ::name; }

__LS_STANDARD_1(acos) __LS_STANDARD_1(acosh) __LS_STANDARD_1(asin) __LS_STANDARD_1(asinh) __LS_STANDARD_1(atan)
__LS_STANDARD_1(atanh) __LS_STANDARD_1(cbrt) __LS_STANDARD_1(ceil) __LS_STANDARD_1(cos) __LS_STANDARD_1(cosh)
__LS_STANDARD_1(erf) __LS_STANDARD_1(erfc) __LS_STANDARD_1(exp) __LS_STANDARD_1(exp2) __LS_STANDARD_1(expm1)
__LS_STANDARD_1(fabs) __LS_STANDARD_1(floor) __LS_STANDARD_1(lgamma) __LS_STANDARD_1(log) __LS_STANDARD_1(log10)
__LS_STANDARD_1(log1p) __LS_STANDARD_1(log2) __LS_STANDARD_1(logb) __LS_STANDARD_1(rint) __LS_STANDARD_1(round)
__LS_STANDARD_1(sin) __LS_STANDARD_1(sinh) __LS_STANDARD_1(sqrt) __LS_STANDARD_1(tan) __LS_STANDARD_1(tanh)
__LS_STANDARD_1(tgamma) __LS_STANDARD_1(trunc)
__LS_EXTRA_1(exp10) __LS_EXTRA_1(rsqrt) __LS_EXTRA_1(sinpi) __LS_EXTRA_1(cospi)
__LS_STANDARD_2(atan2) __LS_STANDARD_2(copysign) __LS_STANDARD_2(fdim) __LS_STANDARD_2(fmax) __LS_STANDARD_2(fmin)
__LS_STANDARD_2(fmod) __LS_STANDARD_2(hypot) __LS_STANDARD_2(nextafter) __LS_STANDARD_2(pow)
__LS_STANDARD_2(remainder)
__LS_TEST(isfinite) __LS_TEST(isinf) __LS_TEST(isnan) __LS_TEST(signbit)

#define __LS_EACH_REAL(Real, suffix)                                                                                   \
    __LS_DEVICE Real fma##suffix(Real x, Real y, Real z) { return __cl::fma(x, y, z); }                                \
    __LS_DEVICE Real ldexp##suffix(Real x, int power) { return __cl::ldexp(x, power); }                                \
    __LS_DEVICE Real scalbn##suffix(Real x, int power) { return __cl::ldexp(x, power); }                               \
    __LS_DEVICE Real frexp##suffix(Real x, int* power) { return __cl::frexp(x, power); }                               \
    __LS_DEVICE Real modf##suffix(Real x, Real* whole) { return __cl::modf(x, whole); }                                \
    __LS_DEVICE Real remquo##suffix(Real x, Real y, int* quotient) { return __cl::remquo(x, y, quotient); }            \
    __LS_DEVICE int ilogb##suffix(Real x) { return __cl::ilogb(x); }                                                   \
    __LS_DEVICE Real nearbyint##suffix(Real x) { return __cl::rint(x); }                                               \
    __LS_DEVICE long lrint##suffix(Real x) { return __cl::rint(x); }                                                   \
    __LS_DEVICE long lround##suffix(Real x) { return __cl::round(x); }                                                 \
    __LS_DEVICE long long llrint##suffix(Real x) { return __cl::rint(x); }                                             \
    __LS_DEVICE long long llround##suffix(Real x) { return __cl::round(x); }                                           \
    __LS_DEVICE Real rcbrt##suffix(Real x) { return 1 / __cl::cbrt(x); }                                               \
    __LS_DEVICE Real rhypot##suffix(Real x, Real y) { return 1 / __cl::hypot(x, y); }                                  \
    __LS_DEVICE Real norm3d##suffix(Real x, Real y, Real z) { return __cl::hypot(__cl::hypot(x, y), z); }              \
    __LS_DEVICE Real rnorm3d##suffix(Real x, Real y, Real z) { return 1 / __cl::hypot(__cl::hypot(x, y), z); }         \
    __LS_DEVICE Real normcdf##suffix(Real x) { return __cl::erfc(x * (Real)-0.70710678118654752) / 2; }                \
    __LS_DEVICE void sincos##suffix(Real x, Real* sine, Real* cosine) {                                                \
        *sine = __cl::sin(x);                                                                                          \
        *cosine = __cl::cos(x);                                                                                        \
    }                                                                                                                  \
    __LS_DEVICE void sincospi##suffix(Real x, Real* sine, Real* cosine) {                                              \
        *sine = __cl::sinpi(x);                                                                                        \
        *cosine = __cl::cospi(x);                                                                                      \
    }
__LS_EACH_REAL(float, f)
__LS_EACH_REAL(float, )
__LS_EACH_REAL(double, )

__LS_DEVICE float pow(float x, int power) { return __cl::pown(x, power); }
__LS_DEVICE double pow(double x, int power) { return __cl::pown(x, power); }
__LS_DEVICE float nanf(const char*) { return __builtin_nanf(""); }
__LS_DEVICE float abs(float x) { return __cl::fabs(x); }
__LS_DEVICE double abs(double x) { return __cl::fabs(x); }
__LS_DEVICE int abs(int x) { return __cl::max(x, -x); }
__LS_DEVICE long abs(long x) { return __cl::max(x, -x); }
__LS_DEVICE long long abs(long long x) { return __cl::max(x, -x); }
__LS_DEVICE long labs(long x) { return abs(x); }
__LS_DEVICE long long llabs(long long x) { return abs(x); }

namespace std {
using ::abs; using ::fma; using ::fmaf; using ::frexp; using ::ilogb; using ::labs; using ::ldexp; using ::llabs;
using ::llrint; using ::llround; using ::lrint; using ::lround; using ::modf; using ::nearbyint; using ::pow;
using ::remquo; using ::scalbn; using ::printf; using ::memcpy; using ::memset;
} // namespace std

// The host has these too.
#define __LS_EXTREMES(Result, First, Second, least, most)                                                              \
    __LS_DEVICE Result min(First x, Second y) { return __cl::least<Result>(x, y); }                                    \
    __LS_DEVICE Result max(First x, Second y) { return __cl::most<Result>(x, y); }                                     \
    inline Result min(First x, Second y) { return (Result)y < (Result)x || x != x ? y : x; }                           \
    inline Result max(First x, Second y) { return (Result)x < (Result)y || x != x ? y : x; }
#define __LS_MIXED_EXTREMES(Wide, Narrow, least, most)                                                                 \
    __LS_EXTREMES(Narrow, Narrow, Narrow, least, most) __LS_EXTREMES(Wide, Wide, Wide, least, most)                    \
    __LS_EXTREMES(Wide, Wide, Narrow, least, most) __LS_EXTREMES(Wide, Narrow, Wide, least, most)
__LS_MIXED_EXTREMES(unsigned, int, min, max)
__LS_MIXED_EXTREMES(unsigned long, long, min, max)
__LS_MIXED_EXTREMES(unsigned long long, long long, min, max)
__LS_MIXED_EXTREMES(double, float, fmin, fmax)
__LS_BOTH unsigned umin(unsigned x, unsigned y) { return min(x, y); }
__LS_BOTH unsigned umax(unsigned x, unsigned y) { return max(x, y); }
inline float rsqrtf(float x) { return 1 / __builtin_sqrtf(x); }
inline float rsqrt(float x) { return rsqrtf(x); }
inline double rsqrt(double x) { return 1 / __builtin_sqrt(x); }
