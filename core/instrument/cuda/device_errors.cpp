#include "core/instrument/cuda/device_errors.h"

#include "core/instrument/cuda/headers.h"
#include "core/instrument/cuda/kernels.h"
#include "core/program/unsupported.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>

#include <regex>

namespace lanescope::instrumenter::cuda {
namespace {

bool isForHost(const clang::FunctionDecl& function) {
    return !function.hasAttr<clang::CUDADeviceAttr>() && !function.hasAttr<clang::CUDAGlobalAttr>() &&
           !function.isConstexpr();
}

std::string messageOf(const clang::StoredDiagnostic& diagnostic) {
    const unsigned id = diagnostic.getID();
    const bool isAssembly =
        id == clang::diag::err_asm_invalid_output_constraint || id == clang::diag::err_asm_invalid_input_constraint;
    if (id == clang::diag::err_ref_bad_target && diagnostic.getMessage().contains("to __global__")) {
        return unsupported("a launch from the device");
    }
    // A library's names begin as its headers do, and its namespace is their folder.
    static const std::regex unknownName(
        "^(?:use of undeclared identifier|unknown type name|no template named) '(\\w+)'");
    const std::string message = diagnostic.getMessage().str();
    if (std::smatch name; std::regex_search(message, name, unknownName)) {
        const std::string_view library = libraryOfHeader(name.str(1) + "/");
        return library.empty() ? message : unsupported(library);
    }
    return isAssembly ? unsupported("inline assembly") : message;
}

} // namespace

DeviceErrors::DeviceErrors(const clang::ASTContext& context, const std::vector<Mention>& mentions,
                           std::span<const clang::StoredDiagnostic> diagnostics)
    : m_sources(context.getSourceManager()) {
    forEachDeclaration(*context.getTranslationUnitDecl(), [&](const clang::Decl& declaration) { add(declaration); });
    for (const Mention& mention : mentions) {
        m_mentions.emplace(spotOf(mention.location), mention.name);
    }
    addComplaints(diagnostics);
}

DeviceErrors::Spot DeviceErrors::spotOf(clang::SourceLocation location) const {
    return m_sources.getDecomposedExpansionLoc(location);
}

DeviceErrors::Stretch DeviceErrors::stretchOf(clang::SourceRange range) const {
    const Spot begin = spotOf(range.getBegin());
    const Spot end = spotOf(m_sources.getExpansionRange(range.getEnd()).getEnd());
    return {begin, end.first == begin.first ? end : Spot(begin.first, std::numeric_limits<unsigned>::max())};
}

bool DeviceErrors::isHostCode(Spot spot) const {
    return std::ranges::any_of(m_hostBodies, [&](const Stretch& body) { return body.contains(spot); });
}

void DeviceErrors::add(const clang::Decl& declaration) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(&declaration);
    const clang::FunctionDecl* function = declaration.getAsFunction();
    if (named == nullptr || (function != nullptr && isForHost(*function))) {
        return;
    }
    Stretch stretch = stretchOf(declaration.getSourceRange());
    if (declaration.isInvalidDecl() || llvm::isa<clang::VarDecl>(declaration)) {
        // An initialiser that Clang could not read is no part of the range.
        const llvm::StringRef text = m_sources.getBufferData(stretch.end.first);
        stretch.end.second = static_cast<unsigned>(std::min(text.find_first_of(";}", stretch.end.second), text.size()));
    }
    if (named->getIdentifier() != nullptr || function != nullptr) {
        m_declarations.emplace(named->getIdentifier(), stretch);
    }
    if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(named)) {
        for (const clang::EnumConstantDecl* enumerator : enumeration->enumerators()) {
            m_declarations.emplace(enumerator->getIdentifier(), stretch);
        }
    }
    addHostBodies(declaration);
}

void DeviceErrors::addHostBodies(const clang::Decl& declaration) {
    const auto* generic = llvm::dyn_cast<clang::ClassTemplateDecl>(&declaration);
    const auto* record =
        generic != nullptr ? generic->getTemplatedDecl() : llvm::dyn_cast<clang::CXXRecordDecl>(&declaration);
    if (record == nullptr) {
        return;
    }
    for (const clang::Decl* member : record->decls()) {
        const clang::FunctionDecl* function = member->getAsFunction();
        if (function != nullptr && !function->isImplicit() && isForHost(*function)) {
            m_hostBodies.push_back(stretchOf(member->getSourceRange()));
        } else if (!member->isImplicit()) {
            addHostBodies(*member);
        }
    }
}

void DeviceErrors::addComplaints(std::span<const clang::StoredDiagnostic> diagnostics) {
    const auto isOwn = [&](clang::SourceLocation location) {
        return location.isValid() && !m_sources.isInSystemHeader(location) && !m_sources.isInMainFile(location);
    };
    for (const clang::StoredDiagnostic& diagnostic : diagnostics) {
        if (diagnostic.getLevel() >= clang::DiagnosticsEngine::Warning) {
            const unsigned id = diagnostic.getID();
            m_complaints.push_back({diagnostic.getLocation(), messageOf(diagnostic),
                                    diagnostic.getLevel() >= clang::DiagnosticsEngine::Error,
                                    id == clang::diag::err_pp_hash_error || id == clang::diag::fatal_too_many_errors});
        } else if (!m_complaints.empty() && diagnostic.getMessage().contains("call to __host__ function")) {
            std::string& message = m_complaints.back().message;
            message = message.substr(0, message.find(": it ")) +
                      (isOwn(diagnostic.getLocation()) ? ": it lacks __device__" : ": it exists only on the host");
        } else if (!m_complaints.empty() && !isOwn(m_complaints.back().location)) {
            // Notes lead from a template in a header back to its use.
            m_complaints.back().location = diagnostic.getLocation();
        }
    }
    std::erase_if(m_complaints, [&](const Complaint& each) { return !each.isGeneral && !isOwn(each.location); });
}

std::vector<Complaint> DeviceErrors::of(const std::vector<const clang::FunctionDecl*>& kernels) const {
    std::vector<Stretch> needed;
    std::set<const clang::IdentifierInfo*> names;
    const auto need = [&](const clang::IdentifierInfo* name) {
        if (names.insert(name).second) {
            for (auto [entry, end] = m_declarations.equal_range(name); entry != end; ++entry) {
                needed.push_back(entry->second);
            }
        }
    };
    need(nullptr);
    for (const clang::FunctionDecl* kernel : kernels) {
        need(kernel->getIdentifier());
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t next = 0; next < needed.size(); ++next) {
        const Stretch stretch = needed[next];
        for (auto mention = m_mentions.lower_bound(stretch.begin);
             mention != m_mentions.end() && stretch.contains(mention->first); ++mention) {
            if (!isHostCode(mention->first)) {
                need(mention->second);
            }
        }
    }
    std::vector<Complaint> found;
    std::ranges::copy_if(m_complaints, std::back_inserter(found), [&](const Complaint& complaint) {
        const Spot spot = spotOf(complaint.location);
        const auto holdsIt = [&](const Stretch& stretch) { return stretch.contains(spot); };
        return complaint.isGeneral || (std::ranges::any_of(needed, holdsIt) && !isHostCode(spot));
    });
    return found;
}

} // namespace lanescope::instrumenter::cuda
