#include "core/instrument/parse/kernel_inputs.h"

#include "core/instrument/parse/type_model.h"

#include <clang/AST/Attr.h>
#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

bool isDynamicShared(const clang::VarDecl& variable) {
    return variable.hasAttr<clang::CUDASharedAttr>() && variable.hasExternalStorage();
}

/// A CUDA variable that lasts from launch to launch, and that the host can set.
bool isDeviceVariable(const clang::VarDecl& variable) {
    const clang::ASTContext& context = variable.getASTContext();
    const bool isFixed =
        context.getBaseElementType(variable.getType()).isConstQualified() && initialiserOf(variable) != nullptr;
    return context.getLangOpts().CUDA && variable.hasGlobalStorage() && !variable.hasAttr<clang::CUDASharedAttr>() &&
           !isFixed && !isStateless(variable.getType());
}

std::string fieldName(const clang::FieldDecl& field) {
    const auto* closure = llvm::dyn_cast<clang::CXXRecordDecl>(field.getParent());
    if (closure == nullptr || !closure->isLambda()) {
        return field.getNameAsString();
    }
    const clang::LambdaCapture& capture = closure->captures_begin()[field.getFieldIndex()];
    return capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString() : "this";
}

/// A host cannot pass a pointer inside a struct, so such a struct is taken apart.
void addParts(const KernelInput& whole, std::vector<KernelInput>& inputs) {
    const clang::ASTContext& context = whole.variable->getASTContext();
    const bool isCuda = context.getLangOpts().CUDA;
    const auto addPart = [&](const std::string& name, clang::QualType type, std::uint64_t offset,
                             const clang::FieldDecl* field) {
        KernelInput part = whole;
        part.name += name.empty() ? "" : "_" + name;
        part.type = heldType(context, type);
        part.offset += offset;
        part.field = whole.field != nullptr ? whole.field : field;
        addParts(part, inputs);
    };
    if (whole.type->isPointerType()) {
        KernelInput& pointer = inputs.emplace_back(whole);
        pointer.kind = KernelInput::Kind::Pointer;
        pointer.type = whole.type->getPointeeType();
        pointer.space = isCuda ? Space::Global : spaceOf(pointer.type);
    } else if (!isCuda || !holdsPointers(whole.type)) {
        if (!isStateless(whole.type)) {
            inputs.push_back(whole);
        }
    } else if (const clang::ConstantArrayType* array = context.getAsConstantArrayType(whole.type)) {
        const std::uint64_t bytes = describeType(context, array->getElementType()).bytes;
        for (std::uint64_t index = 0; index < array->getSize().getZExtValue(); ++index) {
            addPart(std::to_string(index), array->getElementType(), index * bytes, nullptr);
        }
    } else {
        for (const auto& [field, offset] : fieldsOf(context, *whole.type->getAsRecordDecl())) {
            addPart(fieldName(*field), field->getType(), offset, field);
        }
    }
}

/// Whether the input is of the same type as one that leads to it, as the next node of a list is.
bool recurs(const std::vector<KernelInput>& inputs, std::uint32_t position) {
    const clang::ASTContext& context = inputs[position].variable->getASTContext();
    const auto elementOf = [&](std::uint32_t each) {
        return describeType(context, context.getBaseElementType(inputs[each].type));
    };
    for (std::uint32_t outer = position; inputs[outer].kind == KernelInput::Kind::Pointee;) {
        outer = inputs[outer].holder;
        if (elementOf(outer) == elementOf(position)) {
            return true;
        }
    }
    return false;
}

/// See stored_pointers.h.
void addPointees(std::vector<KernelInput>& inputs) {
    for (std::uint32_t position = 0; position < inputs.size(); ++position) {
        const KernelInput holder = inputs[position];
        if (holder.kind == KernelInput::Kind::Value || holder.space == Space::Local || !holdsPointers(holder.type) ||
            recurs(inputs, position)) {
            continue;
        }
        const clang::QualType element = holder.variable->getASTContext().getBaseElementType(holder.type);
        std::vector<KernelInput> parts;
        addParts({.variable = holder.variable,
                  .name = holder.name + (element->isPointerType() ? "_data" : ""),
                  .type = element,
                  .holder = position},
                 parts);
        for (KernelInput& part : parts) {
            if (part.kind == KernelInput::Kind::Pointer) {
                part.kind = KernelInput::Kind::Pointee;
                inputs.push_back(std::move(part));
            }
        }
    }
}

void makeNamesUnique(std::vector<KernelInput>& inputs) {
    std::set<std::string> taken;
    for (KernelInput& input : inputs) {
        const std::string wanted = input.name.empty() ? "unnamed" : input.name;
        input.name = wanted;
        for (int number = 2; !taken.insert(input.name).second; ++number) {
            input.name = fmt::format("{}_{}", wanted, number);
        }
    }
}

} // namespace

const clang::Expr* initialiserOf(const clang::VarDecl& variable) {
    const clang::Expr* initialiser = variable.getAnyInitializer();
    const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(initialiser);
    // CUDA lets such a variable have only a constructor that is empty.
    const bool isEmpty = construction != nullptr && variable.hasGlobalStorage() && construction->getNumArgs() == 0 &&
                         !construction->getConstructor()->isConstexpr();
    return initialiser == nullptr || isEmpty || leavesUnset(*initialiser) ? nullptr : initialiser;
}

bool holdsPointers(clang::QualType type) {
    const clang::Type* element = type->getBaseElementTypeUnsafe();
    const clang::RecordDecl* record = element->getAsRecordDecl();
    if (record == nullptr) {
        return element->isPointerType() || element->isReferenceType();
    }
    return std::ranges::any_of(fieldsOf(record->getASTContext(), *record),
                               [](const auto& field) { return holdsPointers(field.first->getType()); });
}

bool isGivenValue(const clang::VarDecl& variable) {
    const bool isNumber = variable.hasAttr<clang::CUDAConstantAttr>() && variable.getType()->isArithmeticType() &&
                          initialiserOf(variable) == nullptr;
    return isDeviceVariable(variable) && (isNumber || holdsPointers(variable.getType()));
}

bool isGivenMemory(const clang::VarDecl& variable) {
    return isDynamicShared(variable) || (isDeviceVariable(variable) && !isGivenValue(variable));
}

const clang::VarDecl* memoryKeyOf(const clang::VarDecl& variable) {
    return isDynamicShared(variable) ? nullptr : variable.getCanonicalDecl();
}

std::vector<KernelInput> inputsOf(const clang::FunctionDecl& kernel) {
    std::vector<KernelInput> inputs;
    const auto whole = [](const clang::VarDecl* variable) {
        return KernelInput{.variable = variable,
                           .name = variable->getNameAsString(),
                           .type = heldType(variable->getASTContext(), variable->getType())};
    };
    for (const clang::VarDecl* parameter : kernel.parameters()) {
        addParts(whole(parameter), inputs);
    }
    CallTree calls;
    calls.add(kernel);
    std::set<const clang::VarDecl*> memories;
    for (const clang::VarDecl* variable : variablesOf(calls)) {
        if (isGivenValue(*variable)) {
            addParts(whole(variable), inputs);
        } else if (isGivenMemory(*variable) && memories.insert(memoryKeyOf(*variable)).second) {
            KernelInput& input = inputs.emplace_back(whole(variable));
            input.kind = KernelInput::Kind::Memory;
            input.space = spaceOf(*variable);
            // An earlier declaration may lack the size.
            input.type = variable->getMostRecentDecl()->getType();
        }
    }
    if (kernel.getASTContext().getLangOpts().CUDA) {
        addPointees(inputs);
    }
    makeNamesUnique(inputs);
    return inputs;
}

std::vector<KernelInput> offsetInputsOf(const clang::FunctionDecl& kernel) {
    const auto* annotation = kernel.getAttr<clang::AnnotateAttr>();
    if (annotation == nullptr || annotation->getAnnotation() != "offsets") {
        return {};
    }
    std::vector<KernelInput> offsets = inputsOf(kernel);
    std::erase_if(offsets, [](const KernelInput& input) { return input.kind != KernelInput::Kind::Pointer; });
    for (KernelInput& offset : offsets) {
        offset.kind = KernelInput::Kind::Value;
        offset.name += "_byte_offset";
        offset.type = kernel.getASTContext().LongTy;
        offset.space = Space::Private;
    }
    return offsets;
}

} // namespace lanescope::instrumenter
