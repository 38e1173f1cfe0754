// A host in Boost.Compute, which builds a program for each algorithm and keeps their binaries on disk.
#define BOOST_COMPUTE_USE_OFFLINE_CACHE
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/iota.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/container/vector.hpp>

#include <cstdio>

int main() {
    namespace compute = boost::compute;
    compute::vector<int> values(100);
    compute::iota(values.begin(), values.end(), -30);
    compute::transform(values.begin(), values.end(), values.begin(), compute::abs<int>());
    values[3] = 1000;
    compute::vector<int> sums(101);
    compute::inclusive_scan(values.begin(), values.end(), sums.begin());
    compute::reduce(sums.begin(), sums.end() - 1, sums.end() - 1);
    std::vector<int> result(sums.size());
    compute::copy(sums.begin(), sums.end(), result.begin());
    std::printf("result");
    for (const int value : result) {
        std::printf(" %d", value);
    }
    std::printf("\n");
}
