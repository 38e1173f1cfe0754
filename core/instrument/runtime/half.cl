// Halves on a device that has none: floats stand in for them, and are rounded after each operation.

// Between floats and the bits of halves. LANES is empty for a scalar.
#define LS_HALF(LANES) \
    LS_HELPER ushort##LANES ls_to_half##LANES(float##LANES value) { \
        ushort##LANES bits = 0; \
        vstore_half##LANES(value, 0, (private half*)&bits); \
        return bits; \
    } \
    LS_HELPER float##LANES ls_from_half##LANES(ushort##LANES bits) { \
        return vload_half##LANES(0, (private const half*)&bits); \
    }

#define LS_HALF_MAX 0x1.ffcp15f
#define LS_HALF_MIN 0x1p-14f

// Of the two floats around an inexact result, the one with an odd last bit. Rounding that to a half, in any mode,
// gives what rounding the exact result would. `error` has the sign of the exact result less `near`.
#define LS_ODD(near, error) \
    ((error) != 0 && isfinite(near) \
         ? as_float((as_uint(near) - (((error) < 0) != (as_int(near) < 0))) | 1) \
         : (near))

// The rest are defined on demand, each for one lane.

#define LS_HALF_FROM_DOUBLE \
    LS_HELPER float ls_half_from_double(double x) { \
        const float near = isfinite(x) ? (float)clamp(x, -0x1p100, 0x1p100) : (float)x; \
        return LS_ODD(near, x - near); \
    }

// The half next to x, towards y.
#define LS_HALF_NEXTAFTER \
    LS_HELPER float ls_half_nextafter(float x, float y) { \
        if (isnan(x) || isnan(y) || x == y) \
            return x == y ? y : NAN; \
        if (x == 0) \
            return copysign(0x1p-24f, y); \
        return ls_from_half(ls_to_half(x) + ((x < y) == (x > 0) ? 1 : -1)); \
    }

// The nearest half, moved on by one if it lies on the wrong side.
#define LS_HALF_ROUND(MODE, TOWARDS) \
    LS_HELPER float ls_half_##MODE(float x) { \
        const float near = ls_from_half(ls_to_half(x)); \
        const float towards = TOWARDS; \
        const bool isWrong = (near < x && x < towards) || (near > x && x > towards); \
        return isWrong ? ls_half_nextafter(near, towards) : near; \
    }

// The product of two halves is exact in a float, and so is the error of the sum.
#define LS_HALF_FMA \
    LS_HELPER float ls_half_fma(float x, float y, float z) { \
        const float product = x * y; \
        const float sum = product + z; \
        const float share = sum - product; \
        const float error = (product - (sum - share)) + (z - share); \
        return LS_ODD(sum, error); \
    }

#define ls_half_isnormal(x) (fabs(x) >= LS_HALF_MIN && fabs(x) <= LS_HALF_MAX)
#define ls_half_fraction(x) (isnan(x) ? (x) : fmin((x), 0x1.ffcp-1f))
