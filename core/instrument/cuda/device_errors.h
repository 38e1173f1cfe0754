#pragma once

#include "core/instrument/parse/bounded_parse.h"

#include <clang/AST/ASTContext.h>

#include <set>
#include <span>

namespace lanescope::instrumenter::cuda {

/// An error or a warning, at the place in the program's own files that led to it.
struct Complaint {
    clang::SourceLocation location;
    std::string message;
    bool isError = true;
    /// An #error, which concerns every kernel.
    bool isGeneral = false;
};

/// Tells what is wrong with a kernel from what is wrong with the host's code around it. Clang drops what it cannot
/// read without a trace, so a kernel is taken to depend on every declaration whose name it mentions.
class DeviceErrors {
public:
    DeviceErrors(const clang::ASTContext& context, const std::vector<Mention>& mentions,
                 std::span<const clang::StoredDiagnostic> diagnostics);

    [[nodiscard]] const std::vector<Complaint>& all() const { return m_complaints; }
    [[nodiscard]] std::vector<Complaint> of(const std::vector<const clang::FunctionDecl*>& kernels) const;

private:
    /// A file, and an offset in it.
    using Spot = std::pair<clang::FileID, unsigned>;

    struct Stretch {
        Spot begin;
        Spot end;

        [[nodiscard]] bool contains(Spot spot) const { return !(spot < begin) && !(end < spot); }
    };

    [[nodiscard]] Spot spotOf(clang::SourceLocation location) const;
    [[nodiscard]] Stretch stretchOf(clang::SourceRange range) const;
    [[nodiscard]] bool isHostCode(Spot spot) const;
    void add(const clang::Decl& declaration);
    void addHostBodies(const clang::Decl& declaration);
    void addComplaints(std::span<const clang::StoredDiagnostic> diagnostics);

    const clang::SourceManager& m_sources;
    /// Operators and constructors, which are used without being named, are under null.
    std::multimap<const clang::IdentifierInfo*, Stretch> m_declarations;
    std::vector<Stretch> m_hostBodies;
    std::multimap<Spot, const clang::IdentifierInfo*> m_mentions;
    std::vector<Complaint> m_complaints;
};

} // namespace lanescope::instrumenter::cuda
