#include "core/instrument/parse/bounded_parse.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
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

/// Most of the time would go into the host's standard library, which no kernel can call.
class HostLibrarySkipper : public clang::ASTConsumer {
public:
    bool shouldSkipFunctionBody(clang::Decl* declaration) override {
        const clang::FunctionDecl* function = declaration->getAsFunction();
        return function != nullptr && !function->hasAttr<clang::CUDADeviceAttr>() &&
               function->getASTContext().getSourceManager().isInSystemHeader(function->getLocation());
    }
};

class BoundedParse : public clang::SyntaxOnlyAction {
public:
    explicit BoundedParse(std::vector<Mention>& mentions) : m_mentions(mentions) {}

protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                          llvm::StringRef /*file*/) override {
        return std::make_unique<HostLibrarySkipper>();
    }

    bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
        compiler.getPreprocessor().addPPCallbacks(std::make_unique<PreprocessorLimits>(compiler.getSourceManager()));
        const bool isCuda = compiler.getLangOpts().CUDA;
        compiler.getFrontendOpts().SkipFunctionBodies = isCuda;
        // What is missing may well be needed only by the host's code.
        compiler.getPreprocessor().SetSuppressIncludeNotFoundError(isCuda);
        compiler.getDiagnostics().setFatalsAsError(isCuda);
        compiler.getPreprocessor().setTokenWatcher(
            [this, isCuda, &compiler, limits = NestingLimits(compiler)](const clang::Token& token) mutable {
                limits(token);
                if (isCuda && token.is(clang::tok::identifier) &&
                    !compiler.getSourceManager().isInSystemHeader(token.getLocation())) {
                    m_mentions.push_back({token.getLocation(), token.getIdentifierInfo()});
                }
            });
        return true;
    }

    /// The preprocessor outlives the compiler.
    void EndSourceFileAction() override { getCompilerInstance().getPreprocessor().setTokenWatcher(nullptr); }

private:
    std::vector<Mention>& m_mentions;
};

} // namespace

std::unique_ptr<clang::FrontendAction> boundedParse(std::vector<Mention>& mentions) {
    return std::make_unique<BoundedParse>(mentions);
}

} // namespace lanescope::instrumenter
