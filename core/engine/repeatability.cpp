#include "core/engine/repeatability.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Those of a kernel and of the functions that it calls.
std::vector<const Site*> sitesReachedBy(const std::string& kernel, const ProgramMap& program) {
    std::vector<const Site*> reached;
    std::vector<std::string> functions{kernel};
    for (std::size_t next = 0; next < functions.size(); ++next) {
        for (const Site& site : program.sites) {
            if (program.statements[site.statement].function != functions[next]) {
                continue;
            }
            reached.push_back(&site);
            if (site.kind == SiteKind::Enter && std::ranges::count(functions, site.operation) == 0) {
                functions.push_back(site.operation);
            }
        }
    }
    return reached;
}

/// Integer updates of one kind give the same in any order, as long as nothing looks at what they found.
bool dependsOnOrder(const std::vector<const Site*>& sites, const ProgramMap& program) {
    using enum AtomicOperation;
    const auto isAtomic = [&](const Source& source) {
        const auto* site = std::get_if<SiteId>(&source);
        return site != nullptr && program.sites[*site].kind == SiteKind::Atomic;
    };
    std::set<AtomicOperation> operations;
    for (const Site* site : sites) {
        if (std::ranges::any_of(site->valueSources, isAtomic) || std::ranges::any_of(site->addressSources, isAtomic) ||
            (site->kind == SiteKind::Atomic && isFloating(site->type.scalar))) {
            return true;
        }
        if (site->kind == SiteKind::Atomic) {
            operations.insert(site->atomic == Subtract ? Add : site->atomic);
        }
    }
    return operations.size() > 1 || operations.contains(Store) || operations.contains(Exchange) ||
           operations.contains(CompareExchange);
}

bool dependsOnDevice(const Site* site) {
    return isFloating(site->type.scalar) || std::ranges::any_of(site->type.fields, isFloating, &Field::scalar) ||
           site->scope == Scope::SubGroup;
}

class ProvenanceFollower {
public:
    ProvenanceFollower(const Plan& plan, const ProgramMap& program)
        : m_plan(plan), m_program(program), m_buffers(plan.buffers.size()) {}

    void transfer(const std::vector<Transfer>& transfers) {
        for (const Transfer& each : transfers) {
            if (each.source) {
                const Provenance source = m_buffers[*each.source];
                Provenance& target = m_buffers[each.target];
                target = {std::max(target.repeatability, source.repeatability),
                          target.element ? target.element : source.element};
            }
        }
    }

    void launch(const Pass& pass) {
        Repeatability repeatability = repeatabilityOf(pass.kernel);
        for (const BufferIndex buffer : buffersOf(pass)) {
            repeatability = std::max(repeatability, m_buffers[buffer].repeatability);
        }
        const auto kernel = std::ranges::find(m_program.kernels, pass.kernel, &KernelSignature::name);
        for (std::size_t position = 0; position < pass.arguments.size(); ++position) {
            const KernelParameter& parameter = kernel->parameters.at(position);
            const auto buffer = bufferOf(pass.arguments[position]);
            if (buffer && !parameter.readOnly && !m_plan.buffers[*buffer].readOnly) {
                m_buffers[*buffer] = {repeatability, parameter.kind == KernelParameter::Kind::Image
                                                         ? std::nullopt
                                                         : std::optional(parameter.type)};
            }
        }
    }

    [[nodiscard]] const Provenance& of(BufferIndex buffer) const { return m_buffers[buffer]; }

private:
    Repeatability repeatabilityOf(const std::string& kernel) {
        using enum Repeatability;
        if (!m_kernels.contains(kernel)) {
            const std::vector<const Site*> sites = sitesReachedBy(kernel, m_program);
            // Nothing is known of a kernel that cannot be traced.
            m_kernels[kernel] = sites.empty() || dependsOnOrder(sites, m_program) ? Nowhere
                                : std::ranges::any_of(sites, dependsOnDevice)     ? OnSameDevice
                                                                                  : Anywhere;
        }
        return m_kernels[kernel];
    }

    const Plan& m_plan;
    const ProgramMap& m_program;
    Table<BufferIndex, Provenance> m_buffers;
    std::map<std::string, Repeatability> m_kernels;
};

} // namespace

Provenance provenanceOf(BufferIndex buffer, Moment moment, const Plan& plan, const ProgramMap& program) {
    ProvenanceFollower follower(plan, program);
    for (PassIndex pass; pass.value < moment.passes; ++pass) {
        follower.transfer(plan.transfersBefore(pass));
        follower.launch(plan.passes[pass]);
    }
    if (moment.transferred) {
        follower.transfer(plan.transfersBefore(PassIndex(moment.passes)));
    }
    return follower.of(buffer);
}

} // namespace lanescope
