#pragma once

#include "core/experiment/plan/expression.h"
#include "core/experiment/plan/plan_draft.h"

namespace lanescope::spec {

/// What is known besides the values of names while buffers and launches are worked out.
struct Context {
    const Definition& definition;
    std::filesystem::path folder;
    const std::vector<KernelSignature>& kernels;
};

/// The numbers that a definition lists, names or generates.
Input inputOf(const Data& data, const std::filesystem::path& folder, const Values& values);

/// How numbers are made for a buffer, apart from where they come from.
struct Recipe {
    InputRules rules;
    /// The struct in a buffer that has to be held as bytes.
    std::optional<ValueType> mixedRecord;

    [[nodiscard]] ShapedArray load(const Input& input) const;
    /// Whether both give or refuse the same numbers.
    [[nodiscard]] bool agreesWith(const Recipe& other) const;
};

/// The definition must have an input.
Recipe recipeOfUserInput(const Context& context, const Values& values, const DeviceInfo& device);

Recipe recipeOfBuffer(const Context& context, const Storage& storage, const Values& values);

/// The contents of a buffer's file, if they decide its size.
std::optional<ShapedArray> loadSizingFile(const Context& context, const Storage& storage, const Values& values);

/// The user's input as a buffer. The definition must have an input.
Buffer bufferOfInput(const Context& context, const ShapedArray& input, const Values& values);

/// What a buffer starts with if it has no contents: its `fill`, counting on by its `step`, or else nothing.
Contents fillOf(const Storage& storage, ScalarType type, std::size_t length, const Values& values);

struct DraftBuffer {
    Buffer buffer;
    Contents initial;
};

DraftBuffer draftBuffer(const Context& context, const Storage& storage, const Values& values);

/// With the user's contents in place of its own. Unless the size that it states is a guess, they must have that size.
DraftBuffer draftGivenBuffer(const Context& context, const Storage& storage, const Values& values,
                             const ShapedArray& given, bool sizeIsGuessed);

} // namespace lanescope::spec
