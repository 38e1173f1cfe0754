// <math_constants.h>
#pragma once

#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_PI_F 3.14159265358979324f
#define CUDART_SQRT_TWO_F 1.41421356237309505f
#define CUDART_SQRT_HALF_F 0.70710678118654752f
#define CUDART_INF __builtin_inf()
#define CUDART_NAN __builtin_nan("")
#define CUDART_PI 3.14159265358979324
#define CUDART_SQRT_TWO 1.41421356237309505
#define CUDART_SQRT_HALF 0.70710678118654752
