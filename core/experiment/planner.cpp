#include "core/experiment/planner.h"

#include "core/base/files.h"
#include "core/data/number_text.h"
#include "core/experiment/operators.h"
#include "core/experiment/parameters.h"
#include "core/experiment/serial/selection.h"
#include "core/experiment/transfer.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

constexpr std::size_t mostSteps = 4096;
constexpr std::size_t deepestCall = 64;

void bindName(const Binding& binding, const Names& from, Names& to) {
    const auto& value = binding.values.at(0);
    if (binding.values.size() > 1) {
        refuse(value.place, fmt::format("{} takes one value, not a list.", binding.name));
    }
    if (const auto buffer = from.buffers.find(value.text); buffer != from.buffers.end()) {
        to.buffers[binding.name] = buffer->second;
    } else {
        to.values[binding.name] = valueOf(value, from.values);
    }
}

/// All at once, so that two buffers can be swapped.
Names rebound(const std::vector<Binding>& bindings, const Names& names) {
    auto result = names;
    for (const auto& binding : bindings) {
        bindName(binding, names, result);
    }
    return result;
}

void checkLimits(const Definition& definition, const Values& values) {
    for (const auto& limit : definition.limits) {
        if (!holds(limit.require, values)) {
            const auto advice = limit.see.empty() ? "" : fmt::format(" The lesson {} has no such limit.", limit.see);
            throw LimitError(expand(limit.message, values) + advice, limit.see);
        }
    }
}

} // namespace

Planner::Planner(Context context, Plan& plan, std::uint64_t memoryBytes)
    : m_context(std::move(context)), m_plan(plan), m_memoryBytes(memoryBytes) {}

void Planner::add(Buffer buffer, Names& names) {
    m_usedBytes += buffer.length * sizeOf(buffer.type);
    if (m_usedBytes > m_memoryBytes) {
        throw DeviceError(fmt::format("The buffers need {} or more, and the device has {}. Use a smaller input.",
                                      formatBytes(m_usedBytes), formatBytes(m_memoryBytes)));
    }
    const auto name = buffer.name;
    while (m_nameUses[buffer.name]++ > 0) {
        buffer.name = fmt::format("{}_{}", name, m_nameUses[name]);
    }
    names.buffers[name] = m_plan.buffers.add(std::move(buffer));
}

void Planner::declare(const std::vector<Storage>& buffers, Names& names) {
    for (const auto& storage : buffers) {
        add(makeBuffer(m_context, storage, names.values), names);
    }
}

void Planner::run(const std::vector<Step>& steps, Names& names) {
    for (const auto& step : steps) {
        if (step.when.empty() || holds(step.when, names.values)) {
            for (const auto& binding : step.let) {
                bindName(binding, names, names);
            }
            repeat(step, names);
        }
    }
}

void Planner::repeat(const Step& step, Names& names) {
    while (step.repeatWhile.empty() || holds(step.repeatWhile, names.values)) {
        if (++m_stepsTaken > mostSteps) {
            refuse(step.place, fmt::format("The passes have not ended after {} steps, which is the limit.", mostSteps));
        }
        perform(step, names);
        names = rebound(step.next, names);
        if (step.repeatUntil.empty() ? step.repeatWhile.empty() : holds(step.repeatUntil, names.values)) {
            return;
        }
    }
}

void Planner::perform(const Step& step, Names& names) {
    if (!step.kernel.empty()) {
        launch(step, names);
        return;
    }
    if (step.write) {
        m_plan.closingTransfers.push_back(transferOf(m_context, *step.write, m_plan, names));
        return;
    }
    declare(step.buffers, names);
    if (!step.call.empty()) {
        call(step, names);
    }
    run(step.steps, names);
}

void Planner::launch(const Step& step, Names& names) {
    const auto& kernel = kernelNamed({expand(step.kernel, names.values), step.kernel.place}, m_context.kernels);
    Pass pass{.kernel = kernel.name, .range = rangeOf(step, kernel, names.values)};
    names.values["groups"] = std::to_string(pass.range.groupCount());
    declare(step.buffers, names);
    pass.label = step.label.empty() ? kernel.name : expand(step.label, names.values);
    pass.arguments = argumentsOf(step, kernel, pass.range, names);
    pass.transfers = std::exchange(m_plan.closingTransfers, {});
    m_plan.passes.add(std::move(pass));
}

void Planner::call(const Step& step, const Names& names) {
    const auto& routines = m_context.definition.routines;
    const auto routine = std::ranges::find(routines, step.call.text, &Routine::name);
    if (routine == routines.end()) {
        refuse(step.call.place, fmt::format("No routine is named {}.", quoteText(step.call.text)));
    }
    if (++m_depth > deepestCall) {
        refuse(step.place,
               fmt::format("Calls are nested {} deep, which is the limit. Does this one need a `when`?", deepestCall));
    }
    auto inner = rebound(step.arguments, names);
    run(routine->steps, inner);
    --m_depth;
}

std::optional<ResultPlace> Planner::place(const Result& result, const Names& names) const {
    std::optional<BufferIndex> buffer;
    if (!result.buffer.empty()) {
        buffer = names.buffer(result.buffer);
    } else if (!m_plan.passes.empty()) {
        buffer = lastWritable(m_plan.passes.back(), kernelNamed(m_plan.passes.back().kernel, m_context.kernels));
    }
    if (!buffer) {
        return std::nullopt;
    }
    const auto& holder = m_plan.buffers[*buffer];
    ResultPlace found{.buffer = *buffer, .first = result.first.empty() ? 0 : countOf(result.first, names.values)};
    const auto room = holder.length - std::min(found.first, holder.length);
    found.length = result.length.empty() ? room : countOf(result.length, names.values);
    if (found.first + found.length > holder.length) {
        refuse(result.length.empty() ? result.first.place : result.length.place,
               fmt::format("The result reaches past the {} numbers of {}.", holder.length, holder.name));
    }
    if (!result.count.empty()) {
        found.lengthFrom = names.buffer(result.count);
        if (const auto& count = m_plan.buffers[*found.lengthFrom]; count.length == 0 || isFloating(count.type)) {
            refuse(result.count.place, fmt::format("{} must hold an integer to count the result.", count.name));
        }
    }
    return found;
}

Plan planDefinition(const Context& context, const Settings& settings, const DeviceInfo& device) {
    const auto& definition = context.definition;
    Plan plan;
    Planner planner(context, plan, device.globalMemoryBytes);
    Names names{.values = resolve(definition, settings, device, 0)};
    if (definition.input) {
        auto input = loadUserInput(context, settings, names.values, device);
        names.values = resolve(definition, settings, device, input.length);
        const auto [lowest, highest] = extremesOf(input.initial.value_or(Array()));
        names.values["input.min"] = lowest.toString();
        names.values["input.max"] = highest.toString();
        planner.add(std::move(input), names);
    }
    checkLimits(definition, names.values);
    plan.words = names.values;
    planner.declare(definition.buffers, names);
    planner.run(definition.steps, names);
    plan.result = planner.place(definition.result, names);
    if (const auto name = operatorOf(definition, plan.words); !name.empty()) {
        plan.combineSymbol = operatorNamed(name, ScalarType::Int).symbol;
    }
    for (const auto& words : definition.captions) {
        plan.captions.push_back({words.function, words.statement, words.text, words.row});
    }
    return plan;
}

} // namespace lanescope::spec
