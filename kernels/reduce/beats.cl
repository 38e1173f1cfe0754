// Whether a is larger than b. Any number beats a NaN.
int beats(T a, T b) {
  return a > b || (b != b && a == a);
}
