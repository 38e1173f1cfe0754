#include "core/instrument/parse/type_model.h"

#include "core/base/files.h"
#include "core/instrument/parse/cxx_syntax.h"

#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>
#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <span>

namespace lanescope::instrumenter {
namespace {

constexpr std::size_t mostFields = 16384;
constexpr std::size_t largestConstant = std::size_t{16} << 20;

std::uint32_t byteSize(const clang::ASTContext& context, clang::QualType type) {
    if (type->isIncompleteType()) {
        return 1;
    }
    const auto bytes = static_cast<std::uint64_t>(context.getTypeSizeInChars(type).getQuantity());
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes, UINT32_MAX));
}

ScalarType scalarTypeOf(const clang::ASTContext& context, clang::QualType type) {
    using enum ScalarType;
    const int width = std::min(std::countr_zero(byteSize(context, type)), 3);
    if (type->isRealFloatingType()) {
        return std::array{Half, Half, Float, Double}[width];
    }
    return type->isSignedIntegerOrEnumerationType() ? std::array{Char, Short, Int, Long}[width]
                                                    : std::array{UChar, UShort, UInt, ULong}[width];
}

void describeRecord(const clang::ASTContext& context, const clang::RecordDecl& record, ValueType& described) {
    described.shape = ValueType::Shape::Record;
    for (const auto& [field, position] : fieldsOf(context, record)) {
        const ValueType member = describeType(context, heldType(context, field->getType()));
        const auto offset = static_cast<std::uint32_t>(position);
        const std::string name = field->getNameAsString();
        if (member.fields.empty()) {
            described.fields.push_back({name, offset, member.scalar, member.lanes});
        }
        for (const Field& inner : member.fields) {
            described.fields.push_back({name.empty() ? inner.name : name + "." + inner.name, offset + inner.offset,
                                        inner.scalar, inner.count});
        }
        if (described.fields.size() > mostFields) {
            throw InputError(fmt::format("With those of its inner structs, {} has more than the limit of {} fields.",
                                         described.spelling, mostFields));
        }
    }
    const auto likeFirst = [&](const Field& field) { return field.scalar == described.fields.front().scalar; };
    const bool uniform = !described.fields.empty() && std::ranges::all_of(described.fields, likeFirst);
    const bool divides = uniform && described.bytes % sizeOf(described.fields.front().scalar) == 0;
    described.scalar = divides ? described.fields.front().scalar : ScalarType::UChar;
    described.lanes = described.bytes / static_cast<std::uint32_t>(sizeOf(described.scalar));
}

/// CUDA's float4 and its kin are structs, but are laid out and shown as OpenCL's vectors are.
bool isCudaVector(const clang::RecordDecl& record) {
    return isLibrary(record) && record.hasAttr<clang::AlignedAttr>();
}

void writeConstant(const clang::ASTContext& context, const clang::APValue& value, clang::QualType type,
                   const clang::Expr& source, std::span<std::uint8_t> bytes) {
    const auto writePart = [&](const clang::APValue& part, clang::QualType partType, std::size_t offset) {
        writeConstant(context, part, partType, source, bytes.subspan(offset, byteSize(context, partType)));
    };
    if (value.isVector()) {
        const clang::QualType lane = type->castAs<clang::VectorType>()->getElementType();
        for (unsigned index = 0; index < value.getVectorLength(); ++index) {
            writePart(value.getVectorElt(index), lane, std::size_t{index} * byteSize(context, lane));
        }
    } else if (value.isArray()) {
        const clang::QualType element = context.getAsArrayType(type)->getElementType();
        for (unsigned index = 0; index < value.getArraySize(); ++index) {
            writePart(index < value.getArrayInitializedElts() ? value.getArrayInitializedElt(index)
                                                              : value.getArrayFiller(),
                      element, std::size_t{index} * byteSize(context, element));
        }
    } else if (value.isStruct() && value.getStructNumBases() == 0) {
        for (const clang::FieldDecl* field : type->getAsRecordDecl()->fields()) {
            writePart(value.getStructField(field->getFieldIndex()), field->getType(), offsetOf(context, *field));
        }
    } else if (value.isInt() || value.isFloat()) {
        const llvm::APInt bits = value.isInt() ? llvm::APInt(value.getInt()) : value.getFloat().bitcastToAPInt();
        std::memcpy(bytes.data(), bits.getRawData(), std::min(bytes.size(), sizeof(std::uint64_t)));
    } else {
        throw Untraceable(source.getExprLoc(), "a constant that holds a pointer");
    }
}

/// Where each initialiser of a list goes.
std::vector<std::uint64_t> offsetsIn(const clang::ASTContext& context, const clang::InitListExpr& list) {
    std::vector<std::uint64_t> offsets;
    const clang::RecordDecl* record = list.getType()->getAsRecordDecl();
    if (const clang::ConstantArrayType* array = context.getAsConstantArrayType(list.getType())) {
        const clang::Expr* filler = list.getArrayFiller();
        const bool fills = filler != nullptr && !llvm::isa<clang::ImplicitValueInitExpr>(filler);
        offsets.resize(fills ? array->getSize().getZExtValue() : list.getNumInits());
        for (std::size_t index = 0; index < offsets.size(); ++index) {
            offsets[index] = index * byteSize(context, array->getElementType());
        }
        return offsets;
    }
    if (const auto* derived = llvm::dyn_cast_or_null<clang::CXXRecordDecl>(record)) {
        for (const clang::CXXBaseSpecifier& base : derived->bases()) {
            offsets.push_back(offsetOfBase(context, list.getType(), base.getType()));
        }
    }
    if (record != nullptr) {
        for (const clang::FieldDecl* field : record->fields()) {
            offsets.push_back(offsetOf(context, *field));
        }
    }
    offsets.resize(list.getNumInits());
    return offsets;
}

} // namespace

clang::QualType bareType(clang::QualType type) {
    return type.getAtomicUnqualifiedType();
}

std::string imageTypeName(clang::QualType type) {
    const std::string spelling = type.getCanonicalType().getUnqualifiedType().getAsString();
    return spelling.substr(spelling.rfind(' ') + 1);
}

bool isReadOnlyImage(clang::QualType type) {
    return type.getCanonicalType().getAsString().find("read_only") != std::string::npos;
}

bool isHandle(clang::QualType type) {
    return type->isImageType() || type->isSamplerT();
}

Space spaceOf(clang::QualType type) {
    switch (type.getAddressSpace()) {
    case clang::LangAS::opencl_global:
        return Space::Global;
    case clang::LangAS::opencl_constant:
        return Space::Constant;
    case clang::LangAS::opencl_local:
        return Space::Local;
    default:
        return Space::Private;
    }
}

Space spaceOf(const clang::VarDecl& variable) {
    if (!variable.getASTContext().getLangOpts().CUDA || !variable.hasGlobalStorage()) {
        return spaceOf(variable.getType());
    }
    return variable.hasAttr<clang::CUDASharedAttr>()     ? Space::Local
           : variable.hasAttr<clang::CUDAConstantAttr>() ? Space::Constant
                                                         : Space::Global;
}

std::string numberTypeName(ScalarType scalar, std::uint32_t lanes) {
    return lanes == 1 ? std::string(nameOf(scalar)) : fmt::format("{}{}", nameOf(scalar), lanes);
}

std::uint64_t offsetOf(const clang::ASTContext& context, const clang::FieldDecl& field) {
    return context.getFieldOffset(&field) / context.getCharWidth();
}

std::uint64_t offsetOfBase(const clang::ASTContext& context, clang::QualType derived, clang::QualType base) {
    return context.getASTRecordLayout(derived->getAsRecordDecl())
        .getBaseClassOffset(base->getAsCXXRecordDecl())
        .getQuantity();
}

std::vector<std::pair<const clang::FieldDecl*, std::uint64_t>> fieldsOf(const clang::ASTContext& context,
                                                                        const clang::RecordDecl& record) {
    std::vector<std::pair<const clang::FieldDecl*, std::uint64_t>> fields;
    const auto* derived = llvm::dyn_cast_or_null<clang::CXXRecordDecl>(record.getDefinition());
    if (derived != nullptr && derived->getNumVBases() == 0) {
        for (const clang::CXXBaseSpecifier& base : derived->bases()) {
            const std::uint64_t start = offsetOfBase(context, context.getRecordType(derived), base.getType());
            for (const auto& [field, offset] : fieldsOf(context, *base.getType()->getAsRecordDecl())) {
                fields.emplace_back(field, start + offset);
            }
        }
    }
    for (const clang::FieldDecl* field : record.fields()) {
        fields.emplace_back(field, offsetOf(context, *field));
    }
    return fields;
}

ValueType describeType(const clang::ASTContext& context, clang::QualType type) {
    type = bareType(type);
    clang::PrintingPolicy policy(context.getLangOpts().CUDA ? context.getLangOpts() : clang::LangOptions());
    policy.AnonymousTagLocations = !context.getLangOpts().CUDA;
    ValueType described{.bytes = byteSize(context, type), .spelling = type.getAsString(policy)};
    if (const clang::ArrayType* array = context.getAsArrayType(type)) {
        described.scalar = describeType(context, array->getElementType()).scalar;
        described.lanes = described.bytes / static_cast<std::uint32_t>(sizeOf(described.scalar));
    } else if (const auto* vector = type->getAs<clang::VectorType>()) {
        described.scalar = scalarTypeOf(context, vector->getElementType());
        described.lanes = vector->getNumElements();
    } else if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
        describeRecord(context, *record, described);
        if (isCudaVector(*record)) {
            described.shape = ValueType::Shape::Number;
            described.fields.clear();
        }
    } else {
        described.scalar = scalarTypeOf(context, type);
        if (type->isPointerType() || type->isNullPtrType()) {
            described.shape = ValueType::Shape::Pointer;
        } else if (!type->isArithmeticType() && !type->isEnumeralType() && !type->isVoidType()) {
            described.shape = ValueType::Shape::Opaque;
        }
    }
    return described;
}

void forEachInitialiser(const clang::ASTContext& context, const clang::Expr& initialiser, std::uint64_t offset,
                        const std::function<void(const clang::Expr&, std::uint64_t)>& visit) {
    const auto* list = llvm::dyn_cast<clang::InitListExpr>(&unwrapped(initialiser));
    if (llvm::isa<clang::ImplicitValueInitExpr>(initialiser) || leavesUnset(initialiser)) {
        return;
    }
    if (list == nullptr || list->getType()->isVectorType()) {
        visit(initialiser, offset);
        return;
    }
    const std::vector<std::uint64_t> offsets = offsetsIn(context, *list);
    for (unsigned index = 0; index < offsets.size(); ++index) {
        forEachInitialiser(context, index < list->getNumInits() ? *list->getInit(index) : *list->getArrayFiller(),
                           offset + offsets[index], visit);
    }
}

std::vector<std::uint8_t> constantBytes(const clang::ASTContext& context, const clang::Expr& initialiser) {
    if (byteSize(context, initialiser.getType()) > largestConstant) {
        throw InputError(fmt::format("The source has a constant that is larger than the limit of {}. Pass it as a "
                                     "buffer.",
                                     formatBytes(largestConstant)));
    }
    std::vector<std::uint8_t> bytes(byteSize(context, initialiser.getType()));
    forEachInitialiser(context, initialiser, 0, [&](const clang::Expr& part, std::uint64_t offset) {
        const auto target = std::span(bytes).subspan(offset, byteSize(context, part.getType()));
        clang::Expr::EvalResult result;
        if (const auto* text = llvm::dyn_cast<clang::StringLiteral>(part.IgnoreParens())) {
            std::ranges::copy(text->getBytes().take_front(target.size()), target.begin());
        } else if (part.EvaluateAsRValue(result, context)) {
            writeConstant(context, result.Val, part.getType(), part, target);
        } else {
            throw Untraceable(part.getExprLoc(), "a constant whose value is not known before the kernel runs");
        }
    });
    return bytes;
}

} // namespace lanescope::instrumenter
