#include "core/experiment/bare/argument_meaning.h"

#include "core/base/ascii.h"

#include <algorithm>

namespace lanescope::spec {
namespace {

using Vocabulary = std::initializer_list<std::string_view>;

bool mentions(const std::string& name, Vocabulary words) {
    const auto lowered = inLowerCase(name);
    return std::ranges::any_of(words, [&](std::string_view word) { return lowered.find(word) != std::string::npos; });
}

bool isOneOf(const std::string& name, Vocabulary words) {
    return std::ranges::count(words, name) > 0;
}

bool isWholeNumber(const KernelParameter& parameter) {
    return parameter.kind == KernelParameter::Kind::Value && parameter.type.shape == ValueType::Shape::Number &&
           parameter.type.lanes == 1 && !isFloating(parameter.type.scalar);
}

bool sizesAFilter(const std::string& name) {
    return mentions(name, {"mask", "filter", "kernel", "window"});
}

bool takesAnyOf(const KernelSignature& kernel, Vocabulary names) {
    return std::ranges::any_of(kernel.parameters, [&](const KernelParameter& parameter) {
        return isWholeNumber(parameter) && isOneOf(parameter.name, names);
    });
}

bool takesOneThatMentions(const KernelSignature& kernel, Vocabulary words) {
    return std::ranges::any_of(kernel.parameters, [&](const KernelParameter& parameter) {
        return isWholeNumber(parameter) && !sizesAFilter(parameter.name) && mentions(parameter.name, words);
    });
}

/// A 1-D kernel works on a matrix if it is told two extents.
bool worksOnAMatrix(const KernelSignature& kernel) {
    return kernel.dimensions > 1 || (takesAnyOf(kernel, {"m", "M"}) && takesAnyOf(kernel, {"n", "N"})) ||
           (takesOneThatMentions(kernel, {"width", "col"}) && takesOneThatMentions(kernel, {"height", "row"}));
}

Meaning extentNamed(const std::string& name) {
    if (isOneOf(name, {"w", "W", "nx", "NX"}) || mentions(name, {"width", "col", "pitch"})) {
        return Meaning::Columns;
    }
    if (isOneOf(name, {"h", "H", "ny", "NY"}) || mentions(name, {"height", "row"})) {
        return Meaning::Rows;
    }
    const bool isSide = isOneOf(name, {"m", "n", "k", "M", "N", "K", "wA", "wB", "hA", "hB", "lda", "ldb", "ldc"}) ||
                        mentions(name, {"size", "dim", "order", "side"});
    return isSide ? Meaning::Side : Meaning::Other;
}

} // namespace

bool holdsData(const KernelParameter& parameter) {
    return parameter.kind == KernelParameter::Kind::Buffer || parameter.kind == KernelParameter::Kind::Image;
}

bool isOutput(const KernelParameter& parameter, const KernelSignature& kernel) {
    if (parameter.readOnly) {
        return false;
    }
    const auto marksInputs = std::ranges::any_of(
        kernel.parameters, [](const KernelParameter& other) { return holdsData(other) && other.readOnly; });
    return marksInputs || parameter.name == "res" ||
           mentions(parameter.name,
                    {"out", "odata", "dst", "dest", "result", "sum", "hist", "count", "partial", "reduc"});
}

Meaning meaningOf(const KernelParameter& parameter, const KernelSignature& kernel) {
    const auto& name = parameter.name;
    if (!isWholeNumber(parameter) || sizesAFilter(name) ||
        mentions(name, {"bin", "group", "block", "local", "iter", "step", "tile"})) {
        return Meaning::Other;
    }
    if (worksOnAMatrix(kernel) && extentNamed(name) != Meaning::Other) {
        return extentNamed(name);
    }
    const bool isLength = isOneOf(name, {"n", "N"}) || mentions(name, {"size", "len", "count", "elem", "items", "num"});
    return isLength ? Meaning::Length : Meaning::Other;
}

std::string usualValue(const KernelParameter& parameter) {
    if (isFloating(parameter.type.scalar)) {
        return "2";
    }
    if (mentions(parameter.name, {"offset", "start", "first"})) {
        return "0";
    }
    if (mentions(parameter.name, {"bin", "iter"})) {
        return "8";
    }
    return sizesAFilter(parameter.name) ? "3" : "1";
}

std::uint32_t tileSide(const KernelSignature& kernel) {
    const auto data = std::ranges::find_if(kernel.parameters, holdsData);
    if (kernel.dimensions != 2 || data == kernel.parameters.end()) {
        return 0;
    }
    // Two tiles, or one with padding or a halo, are still smaller than one of twice the side.
    for (const std::uint32_t side : {32U, 16U, 8U, 4U, 2U}) {
        if (std::uint64_t{side} * side * data->type.bytes <= kernel.declaredLocalBytes) {
            return side;
        }
    }
    return 0;
}

} // namespace lanescope::spec
