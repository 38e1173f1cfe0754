// References, members, constructors, operators and lambdas.
#include <algorithm>
#include <limits>

struct Counter {
    int total = 5;
    int steps;

    __device__ Counter(int first) : steps(first) { total += first; }
    __device__ Counter& add(int x) {
        total += x;
        ++steps;
        return *this;
    }
    __device__ int mean() const { return total / steps; }
    __device__ static int twice(int x) { return 2 * x; }
    __device__ int scaled(int by) const {
        return [this, by] { return total * by; }();
    }
};

struct Base {
    char tag;
};
struct Other {
    double weight;
};
struct Derived : Base, Other {
    int cells[3];
    __device__ int& operator[](int index) { return cells[index]; }
};
__device__ double weigh(const Other& other) {
    return other.weight;
}

__device__ float3 operator+(const float3& a, const float3& b) {
    return make_float3(a.x + b.x, a.y + b.y, a.z + b.z);
}
__device__ void operator*=(float3& a, float by) {
    a = {a.x * by, a.y * by, a.z * by};
}

template <class Value>
__device__ void exchange(Value& a, Value& b) {
    Value kept = a;
    a = b;
    b = kept;
}
template <class Function, class... Values>
__device__ auto apply(Function function, Values... values) {
    return (function(values) + ...);
}
struct Square {
    __device__ int operator()(int x) const { return x * x; }
};
__device__ int offset(const int& x, int by = 3) {
    return x + by;
}

enum class Side { Left = -1, Right = 1 };
constexpr int __host__ __device__ depthOf(int n) {
    return n <= 1 ? 0 : 1 + depthOf(n / 2);
}
const float ratio = 1.5f;

__global__ void probe(const int* in, int* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    int a = in[i], b = i + 1000;
    exchange(a, b);
    assert(a == i + 1000 && b == in[i]);
    int& larger = a > b ? a : b;
    larger = -1;
    assert(a == -1);
    (i % 2 ? a : b) += 2;
    assert(i % 2 ? a == 1 : b == in[i] + 2);

    Counter counter(1);
    counter.add(i).add(3);
    assert(counter.mean() == (9 + i) / 3 && Counter(2).mean() == 3 && Counter::twice(i) == 2 * i);
    assert(counter.scaled(2) == 18 + 2 * i);

    Derived derived{{'x'}, {2.5}, {1, 2}};
    derived[2] += i;
    const Other* other = &derived;
    assert(weigh(derived) == 2.5 && static_cast<const Derived*>(other)->cells[2] == i);
    int sum = 0;
    for (int& cell : derived.cells) {
        sum += ++cell;
    }
    assert(sum == 6 + i);

    float3 point = make_float3(1, 2, i) + float3{1, 1, 1};
    point *= ratio;
    const auto [x, y, z] = point;
    assert(x == 3 && y == 4.5f && z == 1.5f * (i + 1));

    constexpr int depth = depthOf(64);
    const int three = 3;
    auto bump = [&sum, i](auto by) { return sum += by * three + i; };
    assert(bump(depth) == 24 + 2 * i && sum == 24 + 2 * i);
    assert(apply(Square(), 1, 2, i) == 5 + i * i && apply([=](int v) { return v + b; }, 1, 2) == 3 + 2 * b);
    assert(offset(i + 1) == i + 4 && offset(three, (int)Side::Left) == 2);
    assert(std::min(i, 7) == (i < 7 ? i : 7) && offset(std::max(i, 7), 0) >= 7);
    assert(std::numeric_limits<int>::max() == INT_MAX);
    if (const int odd = i % 2; odd) {
        sum = -sum;
    }
    if constexpr (sizeof(Derived) != 32) {
        sum = 0;
    }

    reinterpret_cast<int4*>(out)[i] = make_int4(sum, a, counter.total, point.z);
}
