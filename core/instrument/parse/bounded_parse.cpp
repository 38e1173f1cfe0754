#include "core/instrument/parse/bounded_parse.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Scope.h>
#include <clang/Sema/Sema.h>
#include <fmt/core.h>

namespace lanescope::instrumenter {
namespace {

constexpr std::size_t mostExpansions = 500'000;
constexpr std::size_t mostIncludedBytes = std::size_t{32} << 20;
constexpr std::size_t mostTokensInExpression = 20'000;
constexpr unsigned deepestStatement = 512;

class PreprocessorLimits : public clang::PPCallbacks {
public:
    explicit PreprocessorLimits(const clang::SourceManager& sources) : m_sources(sources) {}

    void MacroExpands(const clang::Token& /*name*/, const clang::MacroDefinition& /*definition*/,
                      clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
        if (++m_expansions > mostExpansions) {
            throw InputError(fmt::format("The source expands macros more than {} times.", mostExpansions));
        }
    }

    void FileChanged(clang::SourceLocation start, FileChangeReason reason, clang::SrcMgr::CharacteristicKind /*kind*/,
                     clang::FileID /*previous*/) override {
        m_bytes += reason == EnterFile ? m_sources.getBufferData(m_sources.getFileID(start)).size() : 0;
        if (m_bytes > mostIncludedBytes) {
            throw InputError(fmt::format("With what it includes, the source is larger than the limit of {}. Does a "
                                         "file include itself?",
                                         formatBytes(mostIncludedBytes)));
        }
    }

private:
    const clang::SourceManager& m_sources;
    std::size_t m_expansions = 0;
    std::size_t m_bytes = 0;
};

/// Sees each token on its way to the parser. Clang itself limits only the nesting of brackets.
class NestingLimits {
public:
    explicit NestingLimits(const clang::CompilerInstance& compiler) : m_compiler(compiler) {}

    void operator()(const clang::Token& token) {
        using namespace clang::tok;
        m_tokens = token.isOneOf(semi, comma, l_brace, r_brace) ? 0 : m_tokens + 1;
        if (m_tokens > mostTokensInExpression) {
            throw InputError(fmt::format("The source has an expression of more than {} tokens, which is the limit.",
                                         mostTokensInExpression));
        }
        // A statement opens one scope for its header and another for its body.
        const clang::Scope* scope = m_compiler.hasSema() ? m_compiler.getSema().getCurScope() : nullptr;
        if (scope != nullptr && scope->getDepth() / 2 > deepestStatement) {
            throw InputError(fmt::format("The source nests statements more than {} deep, which is the limit. Each "
                                         "`else if` is one level.",
                                         deepestStatement));
        }
    }

private:
    const clang::CompilerInstance& m_compiler;
    std::size_t m_tokens = 0;
};

class BoundedParse : public clang::SyntaxOnlyAction {
protected:
    bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
        compiler.getPreprocessor().addPPCallbacks(std::make_unique<PreprocessorLimits>(compiler.getSourceManager()));
        compiler.getPreprocessor().setTokenWatcher(NestingLimits(compiler));
        return true;
    }

    /// The preprocessor outlives the compiler.
    void EndSourceFileAction() override { getCompilerInstance().getPreprocessor().setTokenWatcher(nullptr); }
};

} // namespace

std::unique_ptr<clang::FrontendAction> boundedParse() {
    return std::make_unique<BoundedParse>();
}

} // namespace lanescope::instrumenter
