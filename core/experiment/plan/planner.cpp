#include "core/experiment/plan/planner.h"

#include "core/data/number_text.h"
#include "core/experiment/plan/arguments.h"
#include "core/experiment/plan/transfer.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

constexpr std::size_t mostSteps = 4096;
constexpr std::size_t mostSkippedSteps = 8 * mostSteps;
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

/// Numbers and buffers have names of their own, so the one would be set and the other stay as it was.
void requireSameKind(const Binding& binding, const Names& before) {
    const bool wasBuffer = before.buffers.contains(binding.name);
    if (wasBuffer != before.values.contains(binding.name) &&
        wasBuffer != before.buffers.contains(binding.values.at(0).text)) {
        refuse(binding.values[0].place,
               fmt::format("{} is a {}, and {} is not.", binding.name, wasBuffer ? "buffer" : "number",
                           quoteText(binding.values[0].text)));
    }
}

/// All at once, so that two buffers can be swapped.
void rebind(const std::vector<Binding>& bindings, Names& names) {
    Names changed;
    for (const auto& binding : bindings) {
        bindName(binding, names, changed);
    }
    for (const auto& [name, value] : changed.values) {
        names.values[name] = value;
    }
    for (const auto& [name, buffer] : changed.buffers) {
        names.buffers[name] = buffer;
    }
}

} // namespace

void Planner::add(DraftBuffer drafted, Names& names) {
    const auto name = drafted.buffer.name;
    while (m_nameUses[drafted.buffer.name]++ > 0) {
        drafted.buffer.name = fmt::format("{}_{}", name, m_nameUses[name]);
    }
    names.buffers[name] = m_draft.addBuffer(std::move(drafted.buffer), std::move(drafted.initial));
}

void Planner::declare(const std::vector<Storage>& buffers, Names& names) {
    for (const auto& storage : buffers) {
        add(draftBuffer(m_context, storage, names.values), names);
    }
}

void Planner::run(const std::vector<Step>& steps, Names& names) {
    for (const auto& step : steps) {
        if (applies(step, step.when, names)) {
            for (const auto& binding : step.let) {
                bindName(binding, names, names);
            }
            repeat(step, names);
        }
    }
}

bool Planner::applies(const Step& step, const Text& condition, const Names& names) {
    if (m_rehearsal.hasFailed()) {
        return false;
    }
    if (condition.empty() || holds(condition, names.values)) {
        return true;
    }
    if (++m_stepsSkipped > mostSkippedSteps) {
        refuse(step.place, fmt::format("Passes have been skipped {} times, which is the limit.", mostSkippedSteps));
    }
    return false;
}

void Planner::repeat(const Step& step, Names& names) {
    while (applies(step, step.repeatWhile, names)) {
        if (++m_stepsTaken > mostSteps) {
            refuse(step.place, fmt::format("The passes have not ended after {} steps, which is the limit.", mostSteps));
        }
        perform(step, names);
        for (const auto& binding : step.next) {
            requireSameKind(binding, names);
        }
        rebind(step.next, names);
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
        addWrite(m_draft, m_context, *step.write, names);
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
    declareVariables(kernel, step, names);
    pass.label = step.label.empty() ? kernel.name : expand(step.label, names.values);
    if (!step.markedBit.empty()) {
        pass.markedBit = static_cast<std::uint32_t>(countOf(step.markedBit, names.values));
    }
    pass.arguments = argumentsOf(step, kernel, pass.range, names, m_draft.plan().buffers);
    if (step.isSetup) {
        setUp(step, std::move(pass));
    } else {
        m_draft.addPass(std::move(pass));
    }
    for (const Binding& binding : step.read) {
        read(binding, names);
    }
}

/// One that the experiment says nothing of starts as the source has it.
void Planner::declareVariables(const KernelSignature& kernel, const Step& step, Names& names) {
    for (const KernelParameter& parameter : kernel.parameters) {
        if (parameter.declaredBytes == 0 || names.buffers.contains(parameter.name) ||
            std::ranges::count(step.arguments, parameter.name, &Binding::name) > 0) {
            continue;
        }
        if (const auto known = m_variables.find(parameter.symbol); known != m_variables.end()) {
            names.buffers[parameter.name] = known->second;
            continue;
        }
        const ScalarType type = parameter.type.scalar;
        const std::size_t length = parameter.declaredBytes / sizeOf(type);
        add({{parameter.name, type, length},
             [type, length, initial = parameter.initial]() mutable {
                 initial.resize(length * sizeOf(type));
                 return Array::build(type, length,
                                     [&](std::span<std::byte> bytes) { std::ranges::copy(initial, bytes.begin()); });
             }},
            names);
        m_variables[parameter.symbol] = names.buffers[parameter.name];
    }
}

void Planner::setUp(const Step& step, Pass pass) {
    if (!m_draft.plan().passes.empty() || !m_draft.plan().closingTransfers.empty()) {
        refuse(step.place, "A setup pass makes the data that the others start with, so it must come before them.");
    }
    if (const std::string fault = m_rehearsal.setUp(std::move(pass)); !fault.empty()) {
        refuse(step.place, "This setup pass is at fault. " + fault);
    }
}

void Planner::read(const Binding& binding, Names& names) {
    const Text& name = binding.values.at(0);
    const BufferIndex buffer = names.buffer(name);
    if (binding.values.size() > 1 || m_draft.plan().buffers[buffer].length == 0) {
        refuse(name.place, fmt::format("{} is read from one buffer, which must hold a number.", binding.name));
    }
    names.values[binding.name] = m_rehearsal.contentsOf(buffer)[0].toString();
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
    auto inner = names;
    rebind(step.arguments, inner);
    Plan& plan = m_draft.plan();
    const std::size_t made = plan.routineCalls.size();
    plan.routineCalls.push_back({routine->name, plan.passes.endKey()});
    run(routine->steps, inner);
    plan.routineCalls[made].endPass = plan.passes.endKey();
    --m_depth;
}

std::optional<ResultPlace> Planner::place(const Result& result, const Names& names) const {
    const Plan& plan = m_draft.plan();
    std::optional<BufferIndex> buffer;
    if (!result.buffer.empty()) {
        buffer = names.buffer(result.buffer);
    } else if (!plan.passes.empty()) {
        buffer = lastWritable(plan.passes.back(), kernelNamed(plan.passes.back().kernel, m_context.kernels));
    }
    if (!buffer) {
        return std::nullopt;
    }
    const auto& holder = plan.buffers[*buffer];
    ResultPlace found{.buffer = *buffer, .first = result.first.empty() ? 0 : countOf(result.first, names.values)};
    const auto room = holder.length - std::min(found.first, holder.length);
    found.length = result.length.empty() ? room : countOf(result.length, names.values);
    if (found.first + found.length > holder.length) {
        refuse(result.length.empty() ? result.first.place : result.length.place,
               fmt::format("The result reaches past the {} numbers of {}.", holder.length, holder.name));
    }
    if (!result.count.empty()) {
        found.lengthFrom = names.buffer(result.count);
        if (const auto& count = plan.buffers[*found.lengthFrom]; count.length == 0 || isFloating(count.type)) {
            refuse(result.count.place, fmt::format("{} must hold an integer to count the result.", count.name));
        }
    }
    return found;
}

} // namespace lanescope::spec
