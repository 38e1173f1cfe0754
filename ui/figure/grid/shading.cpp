#include "ui/figure/grid/shading.h"

#include "ui/figure/display/brush.h"
#include "ui/figure/flow/value_text.h"
#include "ui/figure/grid/sheet.h"

#include <cmath>

namespace lanescope::diagram::grid {
namespace {

constexpr int sampledSide = 48;
constexpr int leastPixels = 1024;
constexpr int portraitSide = 512;
/// Neighbours in a photograph differ by less than this share of what any two of its pixels do.
constexpr double roughest = 0.45;
/// The last entry of a palette is for what was never written.
constexpr int shades = 255;

/// Empty if it was never written, or lies beyond a short last row.
std::span<const std::byte> cellOf(const Sheet& sheet, const BufferState& state, const Place& place) {
    const std::size_t offset = static_cast<std::size_t>(Region{{}, sheet.extent}.numberOf(place)) * sheet.type.bytes;
    const std::span<const std::byte> bytes = state.values.bytes();
    return offset + sheet.type.bytes <= bytes.size() && state.isWritten(offset / sizeOf(state.values.type()))
               ? bytes.subspan(offset, sheet.type.bytes)
               : std::span<const std::byte>();
}

double laneOf(const ValueType& type, std::span<const std::byte> cell, std::size_t lane) {
    return Scalar::fromBytes(type.scalar, cell.data() + lane * sizeOf(type.scalar)).toDouble();
}

bool hasColours(const ValueType& type) {
    return type.lanes == 3 || type.lanes == 4;
}

Colour shadeOf(Shading::Kind kind, double amount) {
    if (kind == Shading::Kind::Numbers) {
        return {Role::IdleFill, Role::MutedText, 0.05 + 0.75 * amount};
    }
    Colour grey = Role::Exact;
    grey.rgb = 0x010101U * static_cast<std::uint32_t>(std::lround(255 * amount));
    return grey;
}

/// Pairs of neighbours, spread over a buffer.
std::vector<std::array<double, 2>> sampleOf(const Sheet& sheet, const BufferState& state) {
    std::vector<std::array<double, 2>> pairs;
    const Region samples{{},
                         {std::min(sheet.extent[Across], sampledSide), std::min(sheet.extent[Down], sampledSide), 1}};
    for (int number = 0; number < countOf(samples.size); ++number) {
        Place place = samples.at(number);
        for (const Axis axis : {Across, Down}) {
            place[axis] = static_cast<int>(std::int64_t{place[axis]} * sheet.extent[axis] / samples.size[axis]);
        }
        place[Deep] = number % sheet.extent[Deep];
        const auto cell = cellOf(sheet, state, place);
        const auto next =
            cellOf(sheet, state, {std::max(place[Across] - 1, 0), std::max(place[Down] - 1, 0), place[Deep]});
        if (!cell.empty() && !next.empty()) {
            const std::array pair{magnitudeOf(sheet.type, cell), magnitudeOf(sheet.type, next)};
            if (std::isfinite(pair[0] - pair[1])) {
                pairs.push_back(pair);
            }
        }
    }
    return pairs;
}

} // namespace

double Shading::amountOf(double number) const {
    const double amount = (number - low) / (high - low);
    return std::isnan(amount) ? 0 : std::clamp(amount, 0.0, 1.0);
}

Colour Shading::colourOf(const ValueType& type, std::span<const std::byte> cell) const {
    if (kind != Kind::Colours || !hasColours(type)) {
        return shadeOf(kind, amountOf(magnitudeOf(type, cell)));
    }
    Colour colour = Role::Exact;
    for (std::size_t lane = 0; lane < 3; ++lane) {
        colour.rgb = colour.rgb << 8U | static_cast<std::uint32_t>(255 * amountOf(laneOf(type, cell, lane)) + 0.25);
    }
    return colour;
}

Shading shadingOf(const Sheet& sheet, const BufferState& before, const BufferState& after) {
    std::vector<std::array<double, 2>> pairs = sampleOf(sheet, before);
    std::ranges::copy(sampleOf(sheet, after), std::back_inserter(pairs));
    if (pairs.empty()) {
        return {};
    }
    const auto [least, most] = std::ranges::minmax(pairs);
    Shading shading{.low = least[0], .high = most[0]};
    double near = 0;
    double far = 0;
    bool hasThirdValue = false;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        near += std::abs(pairs[index][0] - pairs[index][1]);
        far += std::abs(pairs[index][0] - pairs[index * 7919 % pairs.size()][0]);
        hasThirdValue |= pairs[index][0] != shading.low && pairs[index][0] != shading.high;
    }
    const bool isBytes = sheet.type.scalar == ScalarType::UChar;
    const bool isSmooth = hasThirdValue && countOf(sheet.extent) >= leastPixels && near < roughest * far;
    const bool isBright = isBytes && shading.high > 64;
    if (sheet.isWrapped || shading.low < 0 || shading.high > 255 || !(sheet.isImage || isSmooth || isBright)) {
        return shading;
    }
    shading.kind = hasColours(sheet.type) ? Shading::Kind::Colours : Shading::Kind::Greys;
    // On the usual scales, a picture and what is made of it can be compared.
    if (shading.high > 64 || shading.high <= 1) {
        return {shading.kind, 0, shading.high <= 1 ? 1.0 : 255.0};
    }
    return shading;
}

Mosaic portraitOf(const Sheet& sheet, const BufferState& state, int slice) {
    const Shading& shading = sheet.shading;
    Mosaic mosaic{.columns = std::min(sheet.extent[Across], portraitSide)};
    for (int shade = 0; shade <= shades && shading.kind != Shading::Kind::Colours; ++shade) {
        mosaic.palette.push_back(shade == shades ? Role::Card
                                                 : paled(shadeOf(shading.kind, shade / (shades - 1.0)),
                                                         shading.kind == Shading::Kind::Numbers ? 0.25 : 0));
    }
    const int rows = std::min(sheet.extent[Down], portraitSide);
    bool isBlank = true;
    for (std::int64_t row = 0; row < rows; ++row) {
        for (std::int64_t column = 0; column < mosaic.columns; ++column) {
            const auto cell = cellOf(sheet, state,
                                     {static_cast<int>(column * sheet.extent[Across] / mosaic.columns),
                                      static_cast<int>(row * sheet.extent[Down] / rows), slice});
            isBlank &= cell.empty();
            if (!mosaic.palette.empty()) {
                mosaic.tiles.push_back(static_cast<std::uint8_t>(
                    cell.empty() ? shades : (shades - 1) * shading.amountOf(magnitudeOf(sheet.type, cell))));
                continue;
            }
            const std::uint32_t rgb = cell.empty() ? 0x808080 : shading.colourOf(sheet.type, cell).rgb;
            for (const unsigned shift : {16U, 8U, 0U}) {
                mosaic.tiles.push_back(static_cast<std::uint8_t>(rgb >> shift));
            }
        }
    }
    return isBlank ? Mosaic() : mosaic;
}

} // namespace lanescope::diagram::grid
