#pragma once

#include "tests/support/running.h"
#include "ui/figure/rows/rows_layout.h"

#include <set>

namespace lanescope::diagram {

using Texts = std::vector<std::string>;
/// Pairs of the element that an edge leaves and the element that it reaches.
using Links = std::multiset<std::pair<std::int64_t, std::int64_t>>;

/// A lesson on typed numbers. Tests that ask for the same share one run.
std::shared_ptr<const Recording> runLesson(const std::string& id, const TypedInput& input, std::size_t groupSize);
/// The sum of sixteen digits, in two groups.
std::shared_ptr<const Recording> sumOfSixteen();
/// One of the tests' own kernels. They are one program, which is built once.
std::shared_ptr<const Recording> runKernel(const std::string& kernel, const NdRange& range,
                                           const std::vector<TestArgument>& arguments);

/// The storage that each row shows.
Texts rowNames(const Figure& figure);
/// What a row shows in the end, from left to right: "3 1 ? !", with "?" if unset and "!" if out of bounds.
std::string rowText(const Figure& figure, std::size_t row);
/// The edges that supply a row's values, followed back through parked values.
Links linksInto(const Figure& figure, std::size_t row);

} // namespace lanescope::diagram
