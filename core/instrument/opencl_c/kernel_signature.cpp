#include "core/instrument/opencl_c/kernel_signature.h"

#include "core/instrument/parse/syntax_walk.h"
#include "core/instrument/parse/type_model.h"
#include "core/instrument/sketch/sketcher.h"

#include <clang/AST/Attr.h>

namespace lanescope::instrumenter {
namespace {

/// What a function, or a helper that it passes the image to, first reads or writes it as. `open` is what has been
/// searched.
std::optional<ScalarType> colourTypeOf(const clang::ParmVarDecl& image, std::set<const clang::Decl*>& open) {
    std::optional<ScalarType> found;
    if (!open.insert(&image).second) {
        return found;
    }
    forEachNode(llvm::cast<clang::FunctionDecl>(image.getDeclContext())->getBody(), [&](const clang::Stmt& node) {
        const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
        const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
        for (unsigned index = 0; callee != nullptr && !found && index < call->getNumArgs(); ++index) {
            const std::string name = callee->getNameAsString();
            if (variableNamedBy(*call->getArg(index)->IgnoreParenCasts()) != &image) {
                continue;
            }
            if (callee->hasBody() && index < callee->getNumParams()) {
                found = colourTypeOf(*callee->getDefinition()->getParamDecl(index), open);
            } else if (name.starts_with("read_image") || name.starts_with("write_image")) {
                found = name.ends_with("ui")  ? ScalarType::UInt
                        : name.ends_with('i') ? ScalarType::Int
                                              : ScalarType::Float;
            }
        }
    });
    return found;
}

KernelParameter describeParameter(const clang::ASTContext& context, const clang::ParmVarDecl& declaration) {
    using Kind = KernelParameter::Kind;
    const clang::QualType type = declaration.getType();
    KernelParameter parameter{.name = declaration.getNameAsString()};
    if (type->isPointerType()) {
        const clang::QualType pointee = type->getPointeeType();
        parameter.kind = spaceOf(pointee) == Space::Local ? Kind::Local : Kind::Buffer;
        parameter.type = describeType(context, context.getBaseElementType(pointee));
        parameter.readOnly = pointee.isConstQualified() || spaceOf(pointee) == Space::Constant;
        return parameter;
    }
    parameter.type = describeType(context, type);
    if (type->isImageType()) {
        std::set<const clang::Decl*> open;
        parameter.kind = Kind::Image;
        parameter.type = {.shape = ValueType::Shape::Opaque,
                          .scalar = colourTypeOf(declaration, open).value_or(ScalarType::Float),
                          .spelling = imageTypeName(type)};
        parameter.readOnly = isReadOnlyImage(type);
    } else if (type->isSamplerT()) {
        parameter.kind = Kind::Sampler;
    }
    return parameter;
}

/// The dimension, counted from 1, that a call asks for an id or a size in.
std::uint32_t dimensionAskedFor(const clang::ASTContext& context, const clang::Stmt& node) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
    if (call == nullptr || call->getNumArgs() != 1 || call->getDirectCallee() == nullptr) {
        return 1;
    }
    const std::set<std::string> queries{"get_global_id",   "get_local_id",   "get_group_id",
                                        "get_global_size", "get_local_size", "get_num_groups"};
    clang::Expr::EvalResult dimension;
    if (!queries.contains(call->getDirectCallee()->getNameAsString()) ||
        !call->getArg(0)->EvaluateAsInt(dimension, context)) {
        return 1;
    }
    return static_cast<std::uint32_t>(dimension.Val.getInt().getLimitedValue(2)) + 1;
}

bool callsWorkDim(const clang::Stmt& node) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
    return call != nullptr && call->getDirectCallee() != nullptr &&
           call->getDirectCallee()->getNameAsString() == "get_work_dim";
}

} // namespace

KernelSignature signatureOf(const ParsedProgram& program, const clang::FunctionDecl& kernel) {
    const clang::ASTContext& context = program.context();
    KernelSignature signature{.name = kernel.getNameAsString(), .location = program.locate(kernel.getLocation())};
    for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
        signature.parameters.push_back(describeParameter(context, *parameter));
    }
    if (const auto* size = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>()) {
        signature.requiredGroupSize = {size->getXDim(), size->getYDim(), size->getZDim()};
    }
    if (const auto* width = kernel.getAttr<clang::OpenCLIntelReqdSubGroupSizeAttr>()) {
        signature.requiredSubGroupWidth = width->getSubGroupSize();
    }

    CallTree calls;
    calls.add(kernel);
    for (const clang::FunctionDecl* function : calls.functions) {
        forEachNode(function->getBody(), [&](const clang::Stmt& node) {
            signature.dimensions = std::max(signature.dimensions, dimensionAskedFor(context, node));
            signature.asksForDimensions = signature.asksForDimensions || callsWorkDim(node);
        });
        for (const clang::VarDecl* variable : variablesDeclaredIn(*function)) {
            const std::uint64_t bytes = context.getTypeSizeInChars(variable->getType()).getQuantity();
            if (spaceOf(variable->getType()) == Space::Local) {
                signature.declaredLocalBytes += bytes;
            } else if (spaceOf(variable->getType()) == Space::Private) {
                signature.declaredPrivateBytes += bytes;
            }
        }
    }
    signature.sketch = sketch::Sketcher::sketchOf(context, kernel);
    return signature;
}

} // namespace lanescope::instrumenter
