#pragma once

#include "tests/support/devices.h"

namespace lanescope {

using Numbers = std::vector<std::int64_t>;

Array arrayOf(const Numbers& numbers, ScalarType type = ScalarType::Int);
/// Of an array of integers.
Numbers numbersOf(const Array& array);

/// A lesson's id or a file, on testDevice().
RunRequest requestFor(const std::string& target, Settings settings = {});
std::shared_ptr<const Recording> runTarget(const std::string& target, Settings settings = {});

/// A Buffer becomes the plan's next buffer, and a BufferIndex binds an earlier one again.
using TestArgument = std::variant<Buffer, PassArgument>;

Buffer bufferOf(std::string name, const Numbers& numbers, ScalarType type = ScalarType::Int);
Buffer unsetBuffer(std::string name, std::size_t length, ScalarType type = ScalarType::Int);

template <class Value>
ValueArgument valueOf(const Value& value) {
    const auto bytes = std::as_bytes(std::span(&value, 1));
    return {{bytes.begin(), bytes.end()}};
}

NdRange lineOf(std::size_t items, std::size_t groupSize);

/// One launch of a kernel from `text`, which is given the file name "test.cl".
Plan kernelPlan(std::string text, const std::string& kernel, const NdRange& range,
                const std::vector<TestArgument>& arguments);

/// runPlan(kernelPlan(text, "k", lineOf(8, 4), {bufferOf("in", {1, 2}), LocalArgument{16}, valueOf(3)}))
std::shared_ptr<const Recording> runPlan(const Plan& plan, const DeviceInfo& device = testDevice());

/// After the last pass.
const Array& finalBuffer(const Recording& recording, std::string_view name);

/// A line for each finding, "race: message", so that a test that expects none shows them when it fails.
std::string findingsOf(const Recording& recording);
/// A line for each note. One that is `incomplete` starts with "incomplete: ".
std::string notesOf(const Recording& recording);

} // namespace lanescope
