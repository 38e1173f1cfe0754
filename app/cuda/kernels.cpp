#include "app/cuda/kernels.h"

#include "core/engine/coverage.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/plan/launch.h"
#include "core/program/stored_pointers.h"

#include <boost/core/demangle.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace lanescope::cuda {

std::string demangled(const std::string& symbol) {
    return symbol.starts_with("_Z") ? boost::core::demangle(symbol.c_str()) : symbol;
}

Kernels::Kernels(const std::string& device, std::vector<std::string> options) : m_options(std::move(options)) {
    // A kernel that is merely opened sees only headers under its folder. Its host code has seen all of them.
    m_options.emplace_back("-I/");
    m_programs.warmUp();
    m_device = m_workers.find(device, m_supervision);
}

Unit& Kernels::addUnit(const std::filesystem::path& file) {
    return m_units.emplace_back(Unit{.source = {.files = {spec::readSource(file)}, .options = m_options}});
}

void Kernels::addKernel(Unit& unit, const void* handle, std::string symbol) {
    m_kernels.try_emplace(handle, Kernel{&unit, std::move(symbol)});
}

Kernel* Kernels::find(const void* handle) {
    const auto found = m_kernels.find(handle);
    return found == m_kernels.end() ? nullptr : &found->second;
}

void Kernels::initialise(Unit& unit, const std::string& symbol, Allocation& variable) {
    unit.variables[symbol] = &variable;
    const auto program = survey(unit);
    for (const KernelSignature& kernel : program->map.kernels) {
        const auto parameter = std::ranges::find(kernel.parameters, symbol, &KernelParameter::symbol);
        if (parameter != kernel.parameters.end()) {
            std::copy_n(parameter->initial.begin(), std::min(parameter->initial.size(), variable.contents.size()),
                        variable.contents.begin());
        }
    }
}

ProgramSource Kernels::sourceOf(const Kernel& kernel) {
    const auto program = survey(*kernel.unit);
    const std::vector<KernelSignature>& kernels = program->map.kernels;
    auto found = std::ranges::find(kernels, kernel.symbol, &KernelSignature::symbol);
    if (found == kernels.end()) {
        // One with errors has only a name, and building it reports them.
        found = std::ranges::find_if(kernels, [&](const KernelSignature& each) {
            const std::string stem = each.name.substr(0, each.name.find_first_of("< "));
            return each.symbol.empty() && kernel.symbol.find(std::to_string(stem.size()) + stem) != std::string::npos;
        });
    }
    const auto storesPointers = [](const KernelSignature& each) {
        return std::ranges::any_of(each.parameters, isPointee);
    };
    if (std::ranges::any_of(kernels, storesPointers) && kernel.unit->source.options == m_options) {
        kernel.unit->source.options.push_back(fmt::format("-D{}", storedPointersMacro));
    }
    ProgramSource source = kernel.unit->source;
    source.kernels = {found != kernels.end() ? found->name : demangled(kernel.symbol)};
    return source;
}

KernelSignature Kernels::signatureOf(const ProgramSource& source) {
    return spec::kernelNamed(source.kernels.front(), programOf(source)->map.kernels);
}

std::shared_ptr<const InstrumentedProgram> Kernels::programOf(const ProgramSource& source) {
    return runner().programFor(source);
}

Recording Kernels::run(Kernel& kernel, Plan plan) {
    Coverage coverage = rerunCoverage(plan);
    // Checking is the replay's job. Here one block of it only shows a race, and a kernel may be launched very often.
    constexpr std::size_t fewLaunches = 2;
    coverage.checkedItems = ++kernel.launches > fewLaunches ? 0 : coverage.checkedItems;
    if (!kernel.hasRaced) {
        Recording recording = runner().record(plan, coverage);
        if (!hasFinding(recording, {FindingKind::Race})) {
            return recording;
        }
        kernel.hasRaced = true;
    }
    // A race that a GPU forgives, as in a `volatile` last warp, would give another result on a CPU.
    plan.source.schedule = m_device.type == "GPU" ? Schedule::Device : Schedule::Lockstep;
    return runner().record(std::move(plan), coverage);
}

Runner Kernels::runner() {
    return {m_device, m_workers.workerFor(m_device, m_supervision), m_programs, m_fragile, m_supervision};
}

/// It has the signatures of all kernels, and builds none, so the errors of one that is never launched do no harm.
std::shared_ptr<const InstrumentedProgram> Kernels::survey(const Unit& unit) {
    ProgramSource source = unit.source;
    source.kernels = {"no kernel"};
    return runner().programFor(source);
}

} // namespace lanescope::cuda
