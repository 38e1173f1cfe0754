#include "core/instrument/lower/lowering.h"
#include "core/instrument/parse/pointer_origins.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {

Place Lowering::place(const clang::Expr& expression, Use use) {
    using namespace clang;
    const Expr& plain = unwrapped(expression);
    if (const VarDecl* variable = variableNamedBy(plain)) {
        return named(*variable, plain);
    }
    if (const auto* name = dyn_cast<DeclRefExpr>(&plain); name != nullptr && isa<BindingDecl>(name->getDecl())) {
        Place part = place(*llvm::cast<BindingDecl>(name->getDecl())->getBinding(), use);
        part.expression = &plain;
        return part;
    }
    if (const auto* element = dyn_cast<ArraySubscriptExpr>(&plain)) {
        return subscript(*element, use);
    }
    if (const auto* field = dyn_cast<MemberExpr>(&plain); field != nullptr && isa<FieldDecl>(field->getMemberDecl())) {
        return member(*field, use);
    }
    if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(&plain)) {
        return swizzle(*lanes, use);
    }
    if (const auto* operation = dyn_cast<UnaryOperator>(&plain); operation && operation->getOpcode() == UO_Deref) {
        Place target = objectOf(*operation->getSubExpr(), use);
        target.expression = &plain;
        return target;
    }
    if (isa<StringLiteral>(plain) && memoryFor(plain)) {
        return memoryFor(plain).value();
    }
    if (const auto* literal = dyn_cast<CompoundLiteralExpr>(&plain)) {
        return computedPlace(value(*literal->getInitializer()), &plain);
    }
    if (const auto* made = dyn_cast<MaterializeTemporaryExpr>(&plain)) {
        return temporary(plain, *made->getSubExpr());
    }
    return plain.isPRValue() ? computedPlace(value(plain), &plain) : placeOfOperation(plain, use);
}

/// In C++, calls, casts and most operators can name storage too.
Place Lowering::placeOfOperation(const clang::Expr& operation, Use use) {
    using namespace clang;
    if (const std::optional<Invocation> invocation = invocationOf(operation)) {
        Place result = call(*invocation);
        const std::optional<Place> home = memoryFor(operation);
        if (home && result.kind != Place::Kind::Memory) {
            writePlace(m_writer, *home, read(result));
            return *home;
        }
        return result;
    }
    if (const auto* conversion = dyn_cast<CastExpr>(&operation)) {
        Place whole = place(*conversion->getSubExpr(), use);
        if (conversion->getCastKind() == CK_NoOp) {
            whole.type = whole.kind == Place::Kind::Memory ? operation.getType() : whole.type;
            return whole;
        }
        const Expr* at = whole.expression;
        return partOf(m_writer, std::move(whole), offsetAcross(*conversion), operation.getType(), at);
    }
    if (const auto* choice = dyn_cast<ConditionalOperator>(&operation)) {
        return pointee(conditional(*choice, Use::Address), &operation);
    }
    if (const auto* pair = dyn_cast<BinaryOperator>(&operation); pair != nullptr && pair->isCommaOp()) {
        discard(*pair->getLHS());
        return place(*pair->getRHS(), use);
    }
    const auto bytewise = bytewiseAssignment(operation);
    const Expr* target = bytewise ? bytewise->first : targetOf(operation);
    if (target == nullptr || target->HasSideEffects(m_writer.context())) {
        throw Untraceable(operation.getExprLoc(),
                          fmt::format("the expression {}", m_program.parsed().textOf(operation)));
    }
    value(operation);
    return place(*target, use);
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
    const bool checked = m_program.isGuarded() && use == Use::Access && isInner && (isVector || !isOpenEnded(*array));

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
    return partOf(m_writer, whole, 0, subscript.getType(), &subscript);
}

Place Lowering::member(const clang::MemberExpr& member, Use use) {
    Place part =
        fieldIn(objectOf(*member.getBase(), use), llvm::cast<clang::FieldDecl>(*member.getMemberDecl()), &member);
    if (part.kind == Place::Kind::Memory && use == Use::Address && confinesPointers(member)) {
        confine(part.value, member);
    }
    return part;
}

Place Lowering::swizzle(const clang::ExtVectorElementExpr& swizzle, Use use) {
    const Place whole = objectOf(*swizzle.getBase(), use);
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
        return computedPlace(picked.becomes(vector.code + swizzleSuffix(lanes), bareType(swizzle.getType())), &swizzle);
    }
    for (std::uint32_t& lane : lanes) {
        lane = lane < whole.lanes.size() ? whole.lanes[lane] : lane;
    }
    if (lanes.size() == 1) {
        return partOf(m_writer, whole,
                      lanes[0] * m_writer.context().getTypeSizeInChars(swizzle.getType()).getQuantity(),
                      swizzle.getType(), &swizzle);
    }
    Place part = partOf(m_writer, whole, 0, swizzle.getType(), &swizzle);
    part.lanes = std::move(lanes);
    return part;
}

Value Lowering::addressOf(const clang::Expr& expression, clang::QualType pointerType) {
    if (expression.getType()->isFunctionType()) {
        throw Untraceable(expression.getExprLoc(), "a pointer to a function");
    }
    return addressOf(place(expression, Use::Address), pointerType);
}

Value Lowering::addressOf(const Place& place, clang::QualType pointerType) {
    if (place.kind == Place::Kind::Memory) {
        return place.value.becomes(place.value.code, pointerType);
    }
    if (!isStateless(place.type)) {
        throw Untraceable({}, "the address of a temporary value");
    }
    return {"0L", pointerType};
}

void Lowering::confine(Value& start, const clang::MemberExpr& field) {
    if (!m_program.isGuarded()) {
        return;
    }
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
