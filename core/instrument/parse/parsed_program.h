#pragma once

#include "core/instrument/opencl_c/dialect.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>

#include <set>

namespace clang {
class ASTUnit;
}

namespace lanescope::instrumenter {

/// Thrown at a construct that the instrumenter cannot rewrite.
struct Untraceable : std::runtime_error {
    Untraceable(clang::SourceLocation where, const std::string& what) : std::runtime_error(what), location(where) {}

    clang::SourceLocation location;
};

struct ParsedKernel {
    const clang::FunctionDecl* declaration = nullptr;
    /// With the arguments of its template, if it has one.
    std::string name;
    /// In CUDA, a kernel that is not launched may have errors. Nothing but its name can then be trusted.
    bool hasErrors = false;
};

struct Mention;

/// A program as Clang read it in one dialect.
class ParsedProgram {
public:
    ParsedProgram(const InstrumentRequest& request, Dialect dialect);
    ~ParsedProgram();
    ParsedProgram(const ParsedProgram&) = delete;
    ParsedProgram& operator=(const ParsedProgram&) = delete;

    [[nodiscard]] const Dialect& dialect() const { return m_dialect; }
    [[nodiscard]] bool isCuda() const { return m_dialect.language == Language::Cuda; }
    [[nodiscard]] clang::ASTContext& context() const;
    [[nodiscard]] const std::vector<SourceFile>& files() const { return m_files; }
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics; }
    [[nodiscard]] std::size_t errorCount() const;
    [[nodiscard]] const std::vector<ParsedKernel>& kernels() const { return m_kernels; }
    [[nodiscard]] std::string nameOf(const clang::FunctionDecl& function) const;
    /// Those of a member function start with `this`.
    [[nodiscard]] std::vector<const clang::VarDecl*> parametersOf(const clang::FunctionDecl& function) const;
    /// Those that the program's own files define.
    [[nodiscard]] std::set<std::string> definedMacros() const;

    /// Inside a macro's body, where the macro was used.
    [[nodiscard]] SourceLocation locate(clang::SourceLocation location) const;
    [[nodiscard]] Diagnostic diagnosticAt(clang::SourceLocation location, std::string message) const;
    /// As written, with white space folded and macros whole.
    [[nodiscard]] std::string textOf(clang::SourceRange range) const;
    /// As written or, if it is only a part of a macro's body, as expanded.
    [[nodiscard]] std::string textOf(const clang::Expr& expression) const;

    /// All files as one text, with each #include replaced by what it includes.
    [[nodiscard]] std::string joinedText() const;

private:
    void collectFiles();
    void collectOpenClKernels();
    void collectCudaKernels(const ProgramSource& source, const std::vector<Mention>& mentions);
    void noteMissingHeaders();
    [[nodiscard]] std::string splicedText(clang::FileID file) const;

    Dialect m_dialect;
    std::vector<SourceFile> m_files;
    std::vector<std::string> m_paths;
    std::vector<Diagnostic> m_diagnostics;
    std::unique_ptr<clang::ASTUnit> m_unit;
    std::map<clang::FileID, std::uint32_t> m_fileNumbers;
    std::vector<ParsedKernel> m_kernels;
    mutable std::map<const clang::FunctionDecl*, const clang::VarDecl*> m_selves;
};

} // namespace lanescope::instrumenter
