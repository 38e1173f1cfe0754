#include "core/instrument/parse/file_scope.h"

#include "core/instrument/parse/type_model.h"

#include <clang/Lex/Lexer.h>
#include <fmt/core.h>

namespace lanescope::instrumenter {
namespace {

/// Where each identifier is written. Declarations overlap, as a typedef does the struct in it.
using Mentions = std::map<std::string, std::set<clang::SourceLocation>>;

void addMentions(const clang::ASTContext& context, const clang::Decl& declaration, Mentions& mentions) {
    const clang::SourceManager& sources = context.getSourceManager();
    const clang::CharSourceRange range = sources.getExpansionRange(declaration.getSourceRange());
    const std::string text = clang::Lexer::getSourceText(range, sources, context.getLangOpts()).str();
    clang::Lexer lexer(range.getBegin(), context.getLangOpts(), text.data(), text.data(), text.data() + text.size());
    clang::Token token{};
    for (bool ended = text.empty(); !ended;) {
        ended = lexer.LexFromRawLexer(token);
        if (token.is(clang::tok::raw_identifier)) {
            mentions[token.getRawIdentifier().str()].insert(token.getLocation());
        }
    }
}

bool reachesOtherUnits(const clang::NamedDecl& declaration) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    const clang::FunctionDecl* body = function != nullptr ? function->getDefinition() : nullptr;
    if (body != nullptr && body->isInlined() && !body->isInlineDefinitionExternallyVisible()) {
        return false;
    }
    return llvm::isa<clang::FunctionDecl, clang::VarDecl>(declaration) && declaration.hasExternalFormalLinkage();
}

std::string definitionBehind(const clang::NamedDecl& declaration) {
    const clang::ASTContext& context = declaration.getASTContext();
    const auto* named = llvm::dyn_cast<clang::TypeDecl>(&declaration);
    const clang::TagDecl* tag = named != nullptr ? context.getTypeDeclType(named)->getAsTagDecl() : nullptr;
    if (tag == nullptr || tag->getDefinition() == nullptr) {
        return {};
    }
    clang::PrintingPolicy policy = context.getPrintingPolicy();
    policy.AnonymousTagLocations = false;
    std::string text;
    llvm::raw_string_ostream stream(text);
    tag->getDefinition()->print(stream, policy);
    // The types that it names may differ although their names agree.
    for (const Field& field : describeType(context, context.getTypeDeclType(named)).fields) {
        stream << fmt::format(" {} {} {}", field.offset, nameOf(field.scalar), field.count);
    }
    return text;
}

} // namespace

FileScope fileScopeOf(const ParsedProgram& parsed) {
    FileScope scope{.macros = parsed.definedMacros()};
    Mentions mentions;
    const auto add = [&](const clang::Decl* declaration) {
        const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
        // Built-in functions are declared where they are first used.
        if (named == nullptr || named->getIdentifier() == nullptr || named->isImplicit() ||
            parsed.locate(named->getLocation()).line == 0) {
            return;
        }
        addMentions(parsed.context(), *named, mentions);
        DeclaredName& name = scope.names[named->getNameAsString()];
        name.isLinked |= reachesOtherUnits(*named);
        name.definition = definitionBehind(*named);
        name.mentions = mentions[named->getNameAsString()].size();
    };
    for (const clang::Decl* declaration : parsed.context().getTranslationUnitDecl()->decls()) {
        add(declaration);
        if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(declaration)) {
            std::for_each(enumeration->enumerator_begin(), enumeration->enumerator_end(), add);
        }
    }
    return scope;
}

} // namespace lanescope::instrumenter
