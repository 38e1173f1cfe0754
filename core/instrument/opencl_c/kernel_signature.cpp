#include "core/instrument/opencl_c/kernel_signature.h"

#include "core/instrument/cuda/kernels.h"
#include "core/instrument/parse/kernel_inputs.h"
#include "core/instrument/parse/type_model.h"
#include "core/instrument/sketch/sketcher.h"
#include "core/program/stored_pointers.h"
#include "core/program/warp_intrinsics.h"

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

/// Tells the host where in a CUDA program an input comes from.
void describeOrigin(const clang::ASTContext& context, const KernelInput& input, KernelParameter& parameter) {
    parameter.offset = static_cast<std::uint32_t>(input.offset);
    if (input.kind == KernelInput::Kind::Pointee) {
        parameter.position = input.holder;
        parameter.symbol = pointeeSymbol;
    } else if (const auto* declared = llvm::dyn_cast<clang::ParmVarDecl>(input.variable)) {
        parameter.position = declared->getFunctionScopeIndex();
    } else if (input.space != Space::Local) {
        parameter.symbol = cuda::mangledName(*input.variable);
    }
    if (input.kind != KernelInput::Kind::Memory || input.space == Space::Local) {
        return;
    }
    parameter.declaredBytes = describeType(context, input.type).bytes;
    try {
        const clang::Expr* initialiser = initialiserOf(*input.variable);
        for (const std::uint8_t byte :
             initialiser ? constantBytes(context, *initialiser) : std::vector<std::uint8_t>()) {
            parameter.initial.push_back(std::byte{byte});
        }
    } catch (const Untraceable&) {
        // The survey says so, if the kernel is launched.
    }
}

KernelParameter describeParameter(const clang::ASTContext& context, const KernelInput& input) {
    using Kind = KernelParameter::Kind;
    const clang::QualType type = input.type;
    KernelParameter parameter{.name = input.name};
    if (context.getLangOpts().CUDA) {
        describeOrigin(context, input, parameter);
    }
    if (input.kind != KernelInput::Kind::Value) {
        parameter.kind = input.space == Space::Local ? Kind::Local : Kind::Buffer;
        parameter.type = describeType(context, context.getBaseElementType(type));
        parameter.readOnly = type.isConstQualified() || input.space == Space::Constant;
        return parameter;
    }
    parameter.type = describeType(context, type);
    if (type->isImageType()) {
        std::set<const clang::Decl*> open;
        parameter.kind = Kind::Image;
        parameter.type = {
            .shape = ValueType::Shape::Opaque,
            .scalar = colourTypeOf(llvm::cast<clang::ParmVarDecl>(*input.variable), open).value_or(ScalarType::Float),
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

/// For CUDA.
bool countsOnWarps(const clang::Stmt& node) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    return name != nullptr && isLibrary(*name->getDecl()) &&
           (name->getDecl()->getNameAsString().starts_with("lanes_") ||
            name->getDecl()->getNameAsString() == "warpSize");
}

} // namespace

KernelSignature signatureOf(const ParsedProgram& program, const clang::FunctionDecl& kernel) {
    const clang::ASTContext& context = program.context();
    KernelSignature signature{.name = program.nameOf(kernel), .location = program.locate(kernel.getLocation())};
    for (const KernelInput& input : inputsOf(kernel)) {
        signature.parameters.push_back(describeParameter(context, input));
    }
    for (const KernelInput& offset : offsetInputsOf(kernel)) {
        signature.parameters.push_back(describeParameter(context, offset));
    }
    if (const auto* size = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>()) {
        signature.requiredGroupSize = {size->getXDim(), size->getYDim(), size->getZDim()};
    }
    if (const auto* width = kernel.getAttr<clang::OpenCLIntelReqdSubGroupSizeAttr>()) {
        signature.requiredSubGroupWidth = width->getSubGroupSize();
    }

    CallTree calls;
    calls.add(kernel);
    for (const auto* functions : {&calls.functions, &calls.library}) {
        for (const clang::FunctionDecl* function : *functions) {
            forEachNode(*function, [&](const clang::Stmt& node) {
                signature.dimensions = std::max(signature.dimensions, dimensionAskedFor(context, node));
                signature.asksForDimensions = signature.asksForDimensions || callsWorkDim(node);
                if (program.isCuda() && countsOnWarps(node)) {
                    signature.requiredSubGroupWidth = nvidiaWarpWidth;
                }
            });
        }
    }
    for (const clang::VarDecl* variable : variablesOf(calls)) {
        const clang::QualType type = heldType(context, variable->getType());
        const std::uint64_t bytes = type->isIncompleteType() ? 0 : context.getTypeSizeInChars(type).getQuantity();
        if (spaceOf(*variable) == Space::Local) {
            signature.declaredLocalBytes += bytes;
        } else if (spaceOf(*variable) == Space::Private) {
            signature.declaredPrivateBytes += bytes;
        }
    }
    if (program.isCuda()) {
        signature.symbol = cuda::mangledName(kernel);
    }
    signature.sketch = sketch::Sketcher::sketchOf(context, kernel);
    return signature;
}

} // namespace lanescope::instrumenter
