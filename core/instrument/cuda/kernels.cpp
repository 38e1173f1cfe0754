#include "core/instrument/cuda/kernels.h"

#include "core/instrument/cuda/headers.h"
#include "core/instrument/parse/cxx_syntax.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Mangle.h>
#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

namespace lanescope::instrumenter::cuda {
namespace {

bool definesKernel(const clang::FunctionDecl& function) {
    return function.hasAttr<clang::CUDAGlobalAttr>() &&
           (function.doesThisDeclarationHaveABody() || function.isInvalidDecl());
}

const clang::FunctionTemplateDecl* kernelTemplateOf(const clang::Decl& declaration) {
    const auto* generic = llvm::dyn_cast<clang::FunctionTemplateDecl>(&declaration);
    return generic != nullptr && definesKernel(*generic->getTemplatedDecl()) ? generic : nullptr;
}

std::string kernelName(const clang::FunctionDecl& kernel) {
    std::string name = kernel.getNameAsString();
    if (const clang::TemplateArgumentList* arguments = kernel.getTemplateSpecializationArgs()) {
        clang::PrintingPolicy policy = kernel.getASTContext().getPrintingPolicy();
        policy.AnonymousTagLocations = false;
        llvm::raw_string_ostream stream(name);
        clang::printTemplateArgumentList(stream, arguments->asArray(), policy,
                                         kernel.getPrimaryTemplate()->getTemplateParameters());
    }
    return name;
}

/// The kernel that one of the variables from instantiations() points to, and that variable's number.
std::optional<std::pair<const clang::FunctionDecl*, std::size_t>> instanceIn(const clang::Decl& declaration) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (variable == nullptr || !variable->getNameAsString().starts_with(instancePrefix) || !variable->hasInit()) {
        return std::nullopt;
    }
    const auto* address = llvm::dyn_cast<clang::UnaryOperator>(variable->getInit()->IgnoreImplicit());
    const auto* name = address == nullptr ? nullptr : llvm::dyn_cast<clang::DeclRefExpr>(address->getSubExpr());
    if (name == nullptr || name->getDecl()->getAsFunction() == nullptr) {
        return std::nullopt;
    }
    return std::pair(name->getDecl()->getAsFunction()->getCanonicalDecl(),
                     std::stoul(variable->getNameAsString().substr(instancePrefix.size())));
}

/// Sizes that make a small picture. Nothing for a parameter that is neither a type nor a whole number.
std::optional<std::string> likelyArgument(const clang::NamedDecl& parameter, llvm::StringRef text) {
    if (llvm::isa<clang::TemplateTypeParmDecl>(parameter)) {
        return "float";
    }
    const auto* number = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(&parameter);
    if (number == nullptr || !number->getType()->isIntegralType(parameter.getASTContext())) {
        return std::nullopt;
    }
    const bool isBlock = number->getName().contains_insensitive("block") ||
                         number->getName().contains_insensitive("threads") ||
                         text.contains(fmt::format("[{}];", number->getName().str()));
    const bool isPlanar = text.contains("Idx.y");
    return number->getType()->isBooleanType() ? "false" : isBlock && !isPlanar ? "64" : "4";
}

std::optional<std::string> likelyInstance(const ParsedProgram& parsed, const clang::FunctionTemplateDecl& generic) {
    const std::string text = parsed.textOf(generic.getSourceRange());
    std::vector<std::string> arguments;
    const clang::TemplateParameterList& parameters = *generic.getTemplateParameters();
    for (unsigned index = 0; index < parameters.getMinRequiredArguments(); ++index) {
        const auto argument = likelyArgument(*parameters.getParam(index), text);
        if (!argument) {
            return std::nullopt;
        }
        arguments.push_back(*argument);
    }
    return fmt::format("{}<{}>", generic.getQualifiedNameAsString(), fmt::join(arguments, ", "));
}

} // namespace

void forEachDeclaration(const clang::DeclContext& scope, const std::function<void(const clang::Decl&)>& visit) {
    for (const clang::Decl* declaration : scope.decls()) {
        if (declaration->isImplicit() || isLibrary(*declaration)) {
            continue;
        }
        if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
            forEachDeclaration(*llvm::cast<clang::DeclContext>(declaration), visit);
        } else {
            visit(*declaration);
        }
    }
}

std::vector<ParsedKernel> kernelsIn(const clang::ASTContext& context, const std::vector<std::string>& instances) {
    llvm::SetVector<const clang::FunctionDecl*> found;
    std::map<const clang::FunctionDecl*, std::string> askedFor;
    forEachDeclaration(*context.getTranslationUnitDecl(), [&](const clang::Decl& declaration) {
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
        if (const clang::FunctionTemplateDecl* generic = kernelTemplateOf(declaration)) {
            for (const clang::FunctionDecl* instance : generic->specializations()) {
                if (instance->isDefined() || instance->isReferenced()) {
                    found.insert(instance->isDefined() ? instance->getDefinition() : instance);
                }
            }
        } else if (function != nullptr && definesKernel(*function)) {
            found.insert(function);
        } else if (const auto instance = instanceIn(declaration)) {
            askedFor.emplace(instance->first, instances.at(instance->second));
        }
    });
    std::vector<ParsedKernel> kernels;
    std::map<std::string, int> uses;
    for (const clang::FunctionDecl* kernel : found) {
        const auto asked = askedFor.find(kernel->getCanonicalDecl());
        const std::string name = asked != askedFor.end() ? asked->second : kernelName(*kernel);
        const int use = ++uses[name];
        kernels.push_back({kernel, use == 1 ? name : fmt::format("{} ({})", name, use)});
    }
    return kernels;
}

std::unique_ptr<ParsedProgram> read(const InstrumentRequest& request) {
    Dialect dialect{.language = Language::Cuda};
    auto parsed = std::make_unique<ParsedProgram>(request, dialect);
    for (const std::string& name : request.source.kernels) {
        if (name.ends_with('>') && name.find_first_of(";#\n") == std::string::npos &&
            std::ranges::count(parsed->kernels(), name, &ParsedKernel::name) == 0) {
            dialect.instances.push_back(name);
        }
    }
    forEachDeclaration(*parsed->context().getTranslationUnitDecl(), [&](const clang::Decl& declaration) {
        const clang::FunctionTemplateDecl* generic = kernelTemplateOf(declaration);
        const auto isInstance = [&](const ParsedKernel& kernel) {
            const clang::FunctionTemplateDecl* primary = kernel.declaration->getPrimaryTemplate();
            return primary != nullptr && primary->getCanonicalDecl() == generic->getCanonicalDecl();
        };
        const auto isAskedFor = [&](const std::string& name) {
            return name.starts_with(generic->getNameAsString() + "<");
        };
        if (generic == nullptr || std::ranges::any_of(parsed->kernels(), isInstance) ||
            std::ranges::any_of(dialect.instances, isAskedFor)) {
            return;
        }
        if (const auto instance = likelyInstance(*parsed, *generic)) {
            dialect.instances.push_back(*instance);
        }
    });
    return dialect.instances.empty() ? std::move(parsed) : std::make_unique<ParsedProgram>(request, dialect);
}

std::string mangledName(const clang::NamedDecl& declaration) {
    const std::unique_ptr<clang::MangleContext> mangler(declaration.getASTContext().createMangleContext());
    if (!mangler->shouldMangleDeclName(&declaration)) {
        return declaration.getNameAsString();
    }
    std::string name;
    llvm::raw_string_ostream stream(name);
    const auto* kernel = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    mangler->mangleName(kernel != nullptr ? clang::GlobalDecl(kernel, clang::KernelReferenceKind::Kernel)
                                          : clang::GlobalDecl(llvm::cast<clang::VarDecl>(&declaration)),
                        stream);
    return name;
}

} // namespace lanescope::instrumenter::cuda
