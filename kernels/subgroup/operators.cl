// The built-in functions come as _add, _min and _max,
// for types of at least 32 bits and for half.
#if NARROW
#define WIDE int
#else
#define WIDE T
#endif

#if SUM
#define BUILT_IN(name, x) name##_add((WIDE)(x))
#elif MIN
#define BUILT_IN(name, x) name##_min((WIDE)(x))
#else
#define BUILT_IN(name, x) name##_max((WIDE)(x))
#endif

#define sub_group_reduce(x) \
  ((T)BUILT_IN(sub_group_reduce, x))
#define sub_group_scan_inclusive(x) \
  ((T)BUILT_IN(sub_group_scan_inclusive, x))

// Lane 0 gets the identity of int, which is not that
// of T.
#if NARROW && !SUM
#define sub_group_scan_exclusive(x) \
  PASTE_SAT(T)(BUILT_IN(sub_group_scan_exclusive, x))
#define PASTE_SAT(type) CONVERT_SAT(type)
#define CONVERT_SAT(type) convert_##type##_sat
#else
#define sub_group_scan_exclusive(x) \
  ((T)BUILT_IN(sub_group_scan_exclusive, x))
#endif
