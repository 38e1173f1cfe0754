#include "ui/figure/marks/cost_tags.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

constexpr double deepestTint = 0.26;
constexpr double costTagHeight = 14;

QString costTagText(const CostMark& mark, CostView::Overlay overlay, bool isRoomy) {
    const QString word = overlay == CostView::Overlay::Warps     ? "warp "
                         : overlay == CostView::Overlay::Banks   ? "bank "
                         : overlay == CostView::Overlay::Sectors ? "sector "
                                                                 : "×";
    return (isRoomy ? word : word.left(1)) + QString::number(mark.number);
}

} // namespace

bool dividesMemory(const CostView& view) {
    return view.overlay == CostView::Overlay::Banks || view.overlay == CostView::Overlay::Sectors;
}

/// One grey ramp, which starts again with bank 0. Sectors only need telling from their neighbours.
Colour tintOf(const DataFlow& flow, const Value& value, const CostView& view) {
    const std::optional<std::uint64_t> region = regionOf(flow, value, view);
    if (!region) {
        return {};
    }
    const Storage& memory = flow.memories[value.memory];
    const std::uint64_t words = static_cast<std::uint64_t>(memory.length) * memory.element.bytes / Hardware::bankBytes;
    const std::uint64_t banks = std::max<std::uint64_t>(std::min<std::uint64_t>(words, view.hardware.bankCount), 2);
    const double amount = view.overlay == CostView::Overlay::Banks
                              ? static_cast<double>(*region) / static_cast<double>(banks - 1)
                              : 0.6 * static_cast<double>(*region % 2);
    Colour tint = Role::Barrier;
    tint.alpha = static_cast<float>(deepestTint * std::min(amount, 1.0));
    return amount > 0 ? tint : Colour();
}

bool drawCostTags(const Brush& brush, std::span<const CostTag> tags, CostView::Overlay overlay, double pitch) {
    const Font font{11, Weight::DemiBold};
    const auto widest = std::ranges::max_element(tags, {}, [](const CostTag& tag) { return tag.mark.number; });
    const auto fits = [&](bool isRoomy) {
        return widest != tags.end() && brush.widthOf(font, costTagText(widest->mark, overlay, isRoomy)) + 9 <= pitch;
    };
    if (!fits(false)) {
        return false;
    }
    const bool isRoomy = fits(true);
    for (const auto& [mark, cell, height] : tags) {
        const QString text = costTagText(mark, overlay, isRoomy);
        QRectF tag(0, 0, brush.widthOf(font, text) + 7, costTagHeight);
        tag.moveCenter({cell.center().x(), height});
        // What is costly is filled, so that it does not rest on colour.
        brush.box(tag, 4, mark.isCostly ? Role::Text : Role::Card, {mark.isCostly ? Role::Card : Role::Outline, 1});
        brush.text(tag, text, font, mark.isCostly ? Role::Card : Role::MutedText);
    }
    return true;
}

Colour colourOf(const CostMark& mark) {
    return mark.isCostly ? Role::Text : mark.number % 2 == 0 ? Role::MutedText : Role::Outline;
}

} // namespace lanescope::diagram
