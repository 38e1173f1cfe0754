#include "core/experiment/plan/rehearsal.h"

#include "core/program/language.h"

namespace lanescope::spec {

std::string Rehearsal::setUp(Pass pass) {
    m_draft.makeContents();
    Plan plan = planWithoutPasses();
    if (languageOf(plan.source) == Language::Cuda) {
        // This pass may be in OpenCL C, and a program takes the language of the kernels that it names.
        plan.source.kernels = {pass.kernel};
    }
    plan.passes.add(std::move(pass));
    const PlanOutcome outcome = run(plan);
    for (const BufferIndex buffer : buffersOf(plan.passes.front())) {
        m_draft.plan().buffers[buffer].initial = outcome.buffers[buffer];
    }
    return outcome.fault;
}

Array Rehearsal::contentsOf(BufferIndex buffer) {
    m_draft.makeContents();
    Plan plan = planWithoutPasses();
    for (const auto& passes = m_draft.plan().passes; m_next < passes.endKey(); ++m_next) {
        plan.passes.add(passes[m_next]);
    }
    if (plan.passes.empty()) {
        const Buffer& unchanged = plan.buffers[buffer];
        return unchanged.initial.value_or(Array::filled({unchanged.type}, 1));
    }
    PlanOutcome outcome = run(plan);
    m_contents = std::move(outcome.buffers);
    m_hasFailed = m_hasFailed || !outcome.isContained;
    return m_contents[buffer];
}

Plan Rehearsal::planWithoutPasses() const {
    Plan plan{.source = m_draft.plan().source, .buffers = m_draft.plan().buffers};
    for (BufferIndex buffer; buffer < m_contents.endKey(); ++buffer) {
        plan.buffers[buffer].initial = m_contents[buffer];
    }
    return plan;
}

PlanOutcome Rehearsal::run(const Plan& plan) const {
    if (!m_runner) {
        throw InputError("`setup` and `read` run kernels while the passes are planned, which cannot be done here.");
    }
    return m_runner(plan);
}

} // namespace lanescope::spec
