#include "core/instrument/lower/lowering.h"
#include "core/instrument/parse/pointer_origins.h"
#include "core/instrument/parse/type_model.h"

#include <clang/AST/Attr.h>
#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

Place computedPlace(Value value, const clang::Expr& expression) {
    const clang::QualType type = value.type;
    return {.kind = Place::Kind::Computed, .type = type, .value = std::move(value), .expression = &expression};
}

/// A part of what lies at a place in memory.
Place partOf(Place whole, std::uint64_t offset, const clang::Expr& part) {
    if (offset != 0) {
        whole.value.code = fmt::format("({} + {})", whole.value.code, offset);
    }
    whole.type = part.getType();
    whole.expression = &part;
    whole.name.clear();
    whole.lanes.clear();
    return whole;
}

} // namespace

Place Lowering::place(const clang::Expr& expression, Use use) {
    using namespace clang;
    const Expr& plain = *expression.IgnoreParens();
    if (const VarDecl* variable = variableNamedBy(plain)) {
        return placeOfVariable(m_writer, *variable, &plain);
    }
    if (const auto* element = dyn_cast<ArraySubscriptExpr>(&plain)) {
        return subscript(*element, use);
    }
    if (const auto* field = dyn_cast<MemberExpr>(&plain)) {
        return member(*field, use);
    }
    if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(&plain)) {
        return swizzle(*lanes, use);
    }
    if (const auto* operation = dyn_cast<UnaryOperator>(&plain); operation && operation->getOpcode() == UO_Deref) {
        return pointee(m_writer.settle(value(*operation->getSubExpr())), &plain);
    }
    if (isa<StringLiteral>(plain)) {
        const Value start{pointerTo(m_program.survey().objects.at(&plain)), m_writer.context().VoidPtrTy};
        return {.type = plain.getType(), .value = start, .expression = &plain};
    }
    if (const auto* literal = dyn_cast<CompoundLiteralExpr>(&plain)) {
        return computedPlace(value(*literal->getInitializer()), plain);
    }
    if (plain.isPRValue()) {
        return computedPlace(value(plain), plain);
    }
    throw Untraceable(plain.getExprLoc(), fmt::format("the expression {}", m_program.parsed().textOf(plain)));
}

Place Lowering::subscript(const clang::ArraySubscriptExpr& subscript, Use use) {
    const clang::Expr* array = arrayBehind(*subscript.getBase());
    const bool isVector = subscript.getBase()->getType()->isVectorType();
    Place whole = array != nullptr || isVector ? place(isVector ? *subscript.getBase() : *array, use)
                                               : pointee(value(*subscript.getBase()), nullptr);
    if (whole.kind != Place::Kind::Memory || !whole.lanes.empty()) {
        throw Untraceable(subscript.getExprLoc(), "an index into a temporary value");
    }

    // A whole array is guarded as an object.
    const ValueType wholeType = describeType(m_writer.context(), whole.type);
    const std::int64_t elementBytes = m_writer.context().getTypeSizeInChars(subscript.getType()).getQuantity();
    const bool isInner = isVector || (array != nullptr && !llvm::isa<clang::DeclRefExpr, clang::StringLiteral>(array));
    const auto extent = static_cast<std::uint32_t>(wholeType.bytes / std::max(elementBytes, 1L));
    const bool checked = use == Use::Access && isInner && (isVector || !isOpenEnded(*array));

    Value index = value(*subscript.getIdx());
    if (checked) {
        index = m_writer.settle(index);
    }
    whole.value = m_writer.advance(whole.value, index, elementBytes);
    if (checked) {
        const SiteId site =
            m_writer.addSite({.kind = SiteKind::BadIndex, .valueSources = index.sources, .extent = extent}, &subscript);
        m_writer.noteValue(site, index);
        whole.value.code =
            fmt::format("ls_check_index(c, {}, {}, {}, {})", site.value, whole.value.code, index.code, extent);
    }
    whole.value = m_writer.settle(whole.value);
    return partOf(whole, 0, subscript);
}

Place Lowering::member(const clang::MemberExpr& member, Use use) {
    const auto& field = llvm::cast<clang::FieldDecl>(*member.getMemberDecl());
    const std::uint64_t offset = offsetOf(m_writer.context(), field);
    Place whole =
        member.isArrow() ? pointee(m_writer.settle(value(*member.getBase())), nullptr) : place(*member.getBase(), use);
    if (whole.kind == Place::Kind::Memory) {
        whole.packed =
            whole.packed || field.hasAttr<clang::PackedAttr>() || field.getParent()->hasAttr<clang::PackedAttr>();
        Place part = partOf(whole, offset, member);
        if (use == Use::Address && confinesPointers(member)) {
            confine(part.value, member);
        }
        return part;
    }
    const Value record = m_writer.settle(read(whole));
    const DeviceType type = m_program.deviceType(member.getType());
    const std::string copy = m_writer.reinterpret(record.code, offset, type.described.bytes, type);
    return computedPlace(record.part(m_writer.fromStorage(copy, member.getType()), bareType(member.getType()), offset,
                                     type.described.bytes),
                         member);
}

Place Lowering::swizzle(const clang::ExtVectorElementExpr& swizzle, Use use) {
    const Place whole = swizzle.isArrow() ? pointee(m_writer.settle(value(*swizzle.getBase())), nullptr)
                                          : place(*swizzle.getBase(), use);
    llvm::SmallVector<std::uint32_t> encoded;
    swizzle.getEncodedElementAccess(encoded);
    std::vector<std::uint32_t> lanes(encoded.begin(), encoded.end());
    // `.hi` and `.odd` of three lanes name a fourth, whose value is undefined.
    const std::uint32_t available = whole.type->castAs<clang::VectorType>()->getNumElements();

    if (whole.kind != Place::Kind::Memory) {
        const Value vector = read(whole);
        const std::uint64_t laneBytes = sizeOf(describeType(m_writer.context(), whole.type).scalar);
        std::vector<Ingredient> used;
        for (std::size_t position = 0; position < lanes.size(); ++position) {
            lanes[position] = std::min(lanes[position], available - 1);
            append(used, vector.moved(lanes[position] * laneBytes, laneBytes, position * laneBytes));
        }
        Value picked{.operation = vector.operation};
        picked.drawOn(vector, used);
        return computedPlace(picked.becomes(vector.code + swizzleSuffix(lanes), bareType(swizzle.getType())), swizzle);
    }
    for (std::uint32_t& lane : lanes) {
        lane = lane < whole.lanes.size() ? whole.lanes[lane] : lane;
    }
    if (lanes.size() == 1) {
        return partOf(whole, lanes[0] * m_writer.context().getTypeSizeInChars(swizzle.getType()).getQuantity(),
                      swizzle);
    }
    Place part = partOf(whole, 0, swizzle);
    part.lanes = std::move(lanes);
    return part;
}

Value Lowering::addressOf(const clang::Expr& expression, clang::QualType pointerType) {
    const Place target = place(expression, Use::Address);
    if (target.kind != Place::Kind::Memory) {
        throw Untraceable(expression.getExprLoc(), "the address of a temporary value");
    }
    return target.value.becomes(target.value.code, pointerType);
}

void Lowering::confine(Value& start, const clang::MemberExpr& field) {
    start.field =
        fmt::format("(ls_field)({}, {}L)", start.code, describeType(m_writer.context(), field.getType()).bytes);
}

Value Lowering::read(const Place& place, bool update) {
    Value result = readPlace(m_writer, place, update);
    return place.kind == Place::Kind::Variable && m_inBranch
               ? logRead(m_writer, place.variable, result, place.expression)
               : result;
}

std::int64_t Lowering::pointeeBytes(clang::QualType pointer) const {
    return describeType(m_writer.context(), pointer->getPointeeType()).bytes;
}

} // namespace lanescope::instrumenter
