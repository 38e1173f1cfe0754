#include "core/experiment/plan/staging.h"

#include "core/data/number_text.h"
#include "core/experiment/plan/expression.h"
#include "core/program/schedule_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace lanescope::spec {
namespace {

/// All of a scheduled launch is logged at once, and its groups may run one by one.
constexpr std::size_t mostScheduledItems = 16384;

/// In the order of CostOverlay.
constexpr std::array<std::string_view, 5> overlayNames{"none", "warps", "banks", "sectors", "atomics"};

template <class Names>
std::size_t positionAmong(const Names& names, const Text& name, std::string_view what) {
    const auto found = std::ranges::find(names, name.text);
    if (found == names.end()) {
        refuse(name.place,
               fmt::format("There is no {} {}. Choose from: {}.", what, quoteText(name.text), fmt::join(names, ", ")));
    }
    return static_cast<std::size_t>(found - names.begin());
}

/// The experiment's own schedule is for its picture, and gives way to the device's on a large input.
Schedule scheduleFor(const Plan& plan, const Definition& definition, const Settings& settings) {
    const Schedule own = definition.schedule.empty() ? Schedule::Device : scheduleNamed(definition.schedule);
    const auto large =
        std::ranges::find_if(plan.passes, [](const Pass& pass) { return pass.range.itemCount() > mostScheduledItems; });
    if (large == plan.passes.end()) {
        return settings.schedule.value_or(own);
    }
    if (settings.schedule.value_or(Schedule::Device) != Schedule::Device) {
        throw InputError(fmt::format("A schedule holds launches of up to {} work-items, and {} has {}. Use a smaller "
                                     "input, or the device's own order.",
                                     mostScheduledItems, large->kernel, large->range.itemCount()));
    }
    return Schedule::Device;
}

/// Zero, as when the key is left out, leaves it to the user.
std::uint32_t hardwareCount(const Text& expression, const Values& values) {
    const std::size_t count = expression.empty() ? 0 : countOf(expression, values);
    if (count != 0 && (count < 2 || count > 64 || !std::has_single_bit(count))) {
        refuse(expression.place, fmt::format("Warps and banks come in 2, 4, 8, 16, 32 or 64, and not {}.", count));
    }
    return static_cast<std::uint32_t>(count);
}

void writeInBinary(Plan& plan, const View& view) {
    for (const Text& name : view.binary) {
        const auto buffer = std::ranges::find(plan.buffers, name.text, &Buffer::name);
        if (buffer == plan.buffers.end() || isFloating(buffer->type)) {
            refuse(name.place, fmt::format("No buffer of integers is named {}.", quoteText(name.text)));
        }
        const std::size_t bits = 8 * sizeOf(buffer->type);
        const std::size_t digits = view.digits.empty() ? bits : countOf(view.digits, plan.words);
        buffer->binaryDigits = static_cast<std::uint32_t>(std::min(digits, bits));
    }
}

} // namespace

Schedule scheduleNamed(const Text& name) {
    std::array<std::string_view, scheduleWords.size()> names;
    std::ranges::transform(scheduleWords, names.begin(), &ScheduleWords::name);
    return scheduleWords.at(positionAmong(names, name, "schedule")).schedule;
}

void stage(Plan& plan, const Definition& definition, const Settings& settings) {
    const View& view = definition.view;
    plan.source.schedule = scheduleFor(plan, definition, settings);
    plan.staging.warpWidth = hardwareCount(view.warpWidth, plan.words);
    plan.staging.bankCount = hardwareCount(view.banks, plan.words);
    if (!view.overlay.empty()) {
        plan.staging.overlay = static_cast<CostOverlay>(positionAmong(overlayNames, view.overlay, "overlay"));
    }
    writeInBinary(plan, view);
}

} // namespace lanescope::spec
