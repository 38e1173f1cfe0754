#include "ui/figure/flow/value_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

namespace lanescope::diagram {
namespace {

constexpr std::size_t mostPartsShown = 4;
constexpr std::size_t longestExactFloat = 6;

std::string shortNumber(Scalar number) {
    std::string exact = number.toString();
    if (isFloating(number.type)) {
        const double value = number.toDouble();
        if (std::isnan(value)) {
            return "NaN";
        }
        if (exact.size() <= longestExactFloat) {
            return exact;
        }
        return std::abs(value) >= 1 && std::abs(value) < 1e4 ? fmt::format("{:.4g}", value)
                                                             : fmt::format("{:.3g}", value);
    }
    // The identities of min and max would otherwise set the width of every cell.
    if (exact.size() > longestExactFloat && number == Scalar::highest(number.type)) {
        return "MAX";
    }
    if (exact.size() > longestExactFloat && number == Scalar::lowest(number.type)) {
        return "MIN";
    }
    return exact;
}

std::vector<std::string> partsOf(const ValueType& type, std::span<const std::byte> bytes) {
    std::vector<std::string> parts;
    const auto add = [&](ScalarType scalar, std::size_t offset, std::size_t count) {
        for (std::size_t lane = 0; lane < count && parts.size() <= mostPartsShown; ++lane) {
            parts.push_back(shortNumber(Scalar::fromBytes(scalar, bytes.data() + offset + lane * sizeOf(scalar))));
        }
    };
    for (const Field& field : type.fields) {
        add(field.scalar, field.offset, field.count);
    }
    if (type.fields.empty()) {
        add(type.scalar, 0, std::min<std::size_t>(type.lanes, bytes.size() / sizeOf(type.scalar)));
    }
    if (parts.size() > mostPartsShown) {
        parts.pop_back();
        parts.back() = "..";
    }
    return parts;
}

} // namespace

std::string shortText(const ValueType& type, std::span<const std::byte> bytes) {
    if (type.shape == ValueType::Shape::Pointer) {
        return "&";
    }
    const std::vector<std::string> parts = partsOf(type, bytes);
    if (parts.size() <= 1) {
        return parts.empty() ? "" : parts.front();
    }
    const auto middle = parts.begin() + (std::ssize(parts) + 1) / 2;
    return fmt::format("{}\n{}", fmt::join(parts.begin(), middle, " "), fmt::join(middle, parts.end(), " "));
}

std::string shortText(const DataFlow& flow, const Value& value) {
    const Storage& memory = flow.memories[value.memory];
    if (value.content != Value::Content::Known) {
        return {};
    }
    if (memory.binaryDigits == 0) {
        return shortText(memory.element, flow.bytesOf(value));
    }
    std::uint64_t bits = 0;
    std::memcpy(&bits, flow.bytesOf(value).data(), std::min<std::size_t>(memory.element.bytes, sizeof bits));
    return fmt::format("{:0{}b}", bits, memory.binaryDigits);
}

int longestLineOf(std::string_view text) {
    const std::size_t first = std::min(text.find('\n'), text.size());
    return static_cast<int>(std::max(first, text.size() - std::min(first + 1, text.size())));
}

double magnitudeOf(const ValueType& type, std::span<const std::byte> bytes) {
    const ScalarType scalar = type.fields.empty() ? type.scalar : type.fields.front().scalar;
    return bytes.size() < sizeOf(scalar) ? 0 : Scalar::fromBytes(scalar, bytes.data()).toDouble();
}

double magnitudeOf(const DataFlow& flow, const Value& value) {
    return magnitudeOf(flow.memories[value.memory].element, flow.bytesOf(value));
}

std::string symbolOf(const Plan& plan, const Site& site) {
    static const std::map<std::string_view, std::string_view> symbols{
        {"*", "×"},   {"/", "÷"},   {"-", "−"},    {"<=", "≤"},   {">=", "≥"},  {"==", "="},  {"!=", "≠"},
        {"add", "+"}, {"sub", "−"}, {"inc", "+1"}, {"dec", "−1"}, {"++", "+1"}, {"--", "−1"}, {"sqrt", "√"}};
    std::string_view name = site.operation;
    if (name == "combine") {
        return plan.combineSymbol.empty() ? "∘" : plan.combineSymbol;
    }
    for (const std::string_view prefix : {"atomic_fetch_", "atomic_", "atom_", "native_"}) {
        if (name.starts_with(prefix)) {
            name.remove_prefix(prefix.size());
        }
    }
    if (constexpr std::string_view suffix = "_explicit"; name.ends_with(suffix)) {
        name.remove_suffix(suffix.size());
    }
    const auto symbol = symbols.find(name);
    return std::string(symbol == symbols.end() ? name : symbol->second);
}

} // namespace lanescope::diagram
