#include "core/instrument/parse/syntax_walk.h"
#include "core/instrument/parse/type_model.h"
#include "core/instrument/sketch/sketcher.h"

#include <bit>

namespace lanescope::sketch {
namespace {

/// Helpers that call each other twice make a walk of exponential length.
constexpr std::size_t mostVisits = 50'000;
constexpr std::size_t deepestExpression = 100;

std::optional<Unknown::Kind> queryNamed(const std::string& name) {
    using enum Unknown::Kind;
    static const std::map<std::string, Unknown::Kind> queries{
        {"get_global_id", GlobalId},         {"get_local_id", LocalId},
        {"get_group_id", GroupId},           {"get_global_size", GlobalSize},
        {"get_local_size", GroupSize},       {"get_enqueued_local_size", GroupSize},
        {"get_num_groups", GroupCount},      {"get_local_linear_id", LocalId},
        {"get_global_linear_id", GlobalId},  {"get_sub_group_id", LocalId},
        {"get_sub_group_local_id", LocalId}, {"get_local_linear_size", GroupSize},
        {"get_group_linear_id", GroupId},    {"get_linear_num_groups", GroupCount}};
    const auto found = queries.find(name);
    return found == queries.end() ? std::nullopt : std::optional(found->second);
}

/// The 4 of vload4 or vstore_half4_rte.
std::int64_t lanesIn(const std::string& name) {
    const std::size_t digit = name.find_first_of("12348");
    return digit == std::string::npos ? 1 : std::stoi(name.substr(digit));
}

std::uint32_t extentOf(const clang::ASTContext& context, clang::QualType type) {
    const clang::ConstantArrayType* array = context.getAsConstantArrayType(type);
    return array == nullptr ? 1 : static_cast<std::uint32_t>(array->getSize().getZExtValue());
}

} // namespace

Sketcher::Value Sketcher::valueOf(const clang::Expr* expression) {
    if (expression == nullptr || ++m_visits > mostVisits || m_depth > deepestExpression) {
        return {};
    }
    ++m_depth;
    Value value = evaluate(instrumenter::unwrapped(*expression));
    --m_depth;
    return value;
}

Sketcher::Value Sketcher::evaluate(const clang::Expr& expression) {
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&expression)) {
        return valueOfCast(*cast);
    }
    if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&expression)) {
        return valueOfBinary(*binary);
    }
    if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&expression)) {
        return valueOfUnary(*unary);
    }
    if (const auto assignment = instrumenter::bytewiseAssignment(expression)) {
        Value value = valueOf(assignment->second);
        write(placeOf(*assignment->first), value);
        return value;
    }
    if (const auto call = instrumenter::invocationOf(expression); call && !instrumenter::isFoldedCall(expression)) {
        return expression.isGLValue() ? read(placeOf(expression)) : valueOfCall(*call);
    }
    if (llvm::isa<clang::LambdaExpr>(expression)) {
        // Its body names the captured variables themselves.
        return {};
    }
    if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&expression)) {
        return valueOfList(*list);
    }
    if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&expression)) {
        test(choice->getCond());
        const Value first = valueOf(choice->getTrueExpr());
        return either(first, valueOf(choice->getFalseExpr()));
    }
    if (const auto* real = llvm::dyn_cast<clang::FloatingLiteral>(&expression)) {
        return {constant(std::llround(std::min(std::ceil(real->getValueAsApproximateDouble()), 1e9)))};
    }
    if (clang::Expr::EvalResult known; expression.isPRValue() && expression.EvaluateAsInt(known, m_context)) {
        return {constant(known.Val.getInt().extOrTrunc(64).getSExtValue())};
    }
    if (llvm::isa<clang::DeclRefExpr, clang::MemberExpr, clang::ExtVectorElementExpr, clang::ArraySubscriptExpr>(
            expression)) {
        return read(placeOf(expression));
    }
    Value value;
    for (const clang::Stmt* child : expression.children()) {
        value = either(value, valueOf(llvm::dyn_cast_or_null<clang::Expr>(child)));
    }
    return value;
}

Sketcher::Value Sketcher::valueOfCast(const clang::CastExpr& cast) {
    const clang::Expr& operand = *cast.getSubExpr()->IgnoreParens();
    if (cast.getCastKind() != clang::CK_ArrayToPointerDecay) {
        return valueOf(&operand);
    }
    Value address = placeOf(operand).value;
    if (!address.memory || address.memory->isInside || llvm::isa<clang::DeclRefExpr>(operand)) {
        return address;
    }
    const std::uint32_t row = extentOf(m_context, operand.getType());
    if (address.memory->argument) {
        address.sum = m_algebra.multiply(address.sum, constant(row));
    } else {
        access(address, Use::Kind::Read);
        address.memory->extent = row;
        address.sum = {};
    }
    return address;
}

Sketcher::Value Sketcher::valueOfUnary(const clang::UnaryOperator& unary) {
    const clang::Expr& operand = *unary.getSubExpr();
    if (unary.isIncrementDecrementOp()) {
        const Place place = placeOf(operand);
        const Value before = read(place, Use::Kind::Update);
        const Value after = combine(unary.isIncrementOp() ? clang::BO_Add : clang::BO_Sub, before, {constant(1)});
        write(place, after, Use::Kind::Update);
        return unary.isPrefix() ? after : before;
    }
    switch (unary.getOpcode()) {
    case clang::UO_Deref:
        return read(placeOf(unary));
    case clang::UO_AddrOf:
        return placeOf(operand).value;
    case clang::UO_Minus:
        return {m_algebra.subtract({}, valueOf(&operand).sum)};
    case clang::UO_Not:
        return {m_algebra.subtract(constant(-1), valueOf(&operand).sum)};
    case clang::UO_LNot:
        return {m_algebra.blend(test(&operand).sum)};
    default:
        return valueOf(&operand);
    }
}

Sketcher::Value Sketcher::valueOfBinary(const clang::BinaryOperator& binary) {
    if (binary.isLogicalOp()) {
        const Value left = test(binary.getLHS());
        return {m_algebra.blend(left.sum, test(binary.getRHS()).sum)};
    }
    if (!binary.isAssignmentOp()) {
        const Value left = valueOf(binary.getLHS());
        return combine(binary.getOpcode(), left, valueOf(binary.getRHS()));
    }
    Value value = valueOf(binary.getRHS());
    const Place place = placeOf(*binary.getLHS());
    if (binary.isCompoundAssignmentOp()) {
        const auto operation = clang::BinaryOperator::getOpForCompoundAssignment(binary.getOpcode());
        // Only a sum can start from nothing.
        const Use::Kind kind =
            operation == clang::BO_Add || operation == clang::BO_Or ? Use::Kind::Update : Use::Kind::Read;
        value = combine(operation, read(place, kind), value);
    }
    write(place, value);
    return value;
}

Sketcher::Value Sketcher::combine(clang::BinaryOperatorKind operation, const Value& left, const Value& right) {
    if (clang::BinaryOperator::isComparisonOp(operation)) {
        const bool isOrder = clang::BinaryOperator::isRelationalOp(operation);
        m_algebra.record({isOrder ? Use::Kind::Order : Use::Kind::Equality, m_algebra.subtract(left.sum, right.sum)});
        return {m_algebra.blend(left.sum, right.sum)};
    }
    if (left.memory && left.memory->isInside) {
        return left;
    }
    const std::optional<std::int64_t> mask = constantIn(right.sum);
    switch (operation) {
    case clang::BO_Add:
        return {m_algebra.add(left.sum, right.sum), left.memory ? left.memory : right.memory};
    case clang::BO_Sub:
        return {m_algebra.subtract(left.sum, right.sum), right.memory ? std::nullopt : left.memory};
    case clang::BO_Mul:
        return {m_algebra.multiply(left.sum, right.sum)};
    case clang::BO_Div:
        return {m_algebra.divide(left.sum, right.sum)};
    case clang::BO_Rem:
        return {m_algebra.remainder(left.sum, right.sum)};
    case clang::BO_Shl:
        return {m_algebra.multiply(left.sum, m_algebra.power(right.sum))};
    case clang::BO_Shr:
        return {m_algebra.divide(left.sum, m_algebra.power(right.sum))};
    case clang::BO_Comma:
        return right;
    default:
        const bool keepsLowBits =
            operation == clang::BO_And && mask > 0 && std::has_single_bit(static_cast<std::uint64_t>(*mask) + 1);
        return {keepsLowBits ? m_algebra.remainder(left.sum, constant(*mask + 1))
                             : m_algebra.blend(left.sum, right.sum)};
    }
}

Sketcher::Value Sketcher::valueOfList(const clang::InitListExpr& list) {
    Value whole;
    for (unsigned part = 0; part < list.getNumInits(); ++part) {
        const Value value = valueOf(list.getInit(part));
        whole.sum = either({whole.sum}, value).sum;
        if (!list.getType()->isArrayType()) {
            whole.parts[part] = {value.sum, value.memory};
        }
    }
    return whole;
}

Sketcher::Value Sketcher::valueOfCall(const instrumenter::Invocation& call) {
    const clang::FunctionDecl* callee = call.callee;
    const bool isWalked = callee != nullptr && callee->hasBody() && callee->getNumParams() == call.arguments.size();
    std::vector<Place> arguments;
    arguments.reserve(call.arguments.size());
    for (const clang::Expr* argument : call.arguments) {
        arguments.push_back(isWalked && argument->isGLValue() ? placeOf(*argument) : Place{.value = valueOf(argument)});
    }
    if (!isWalked) {
        std::vector<Value> values;
        std::ranges::transform(arguments, std::back_inserter(values), &Place::value);
        return valueOfBuiltIn(callee == nullptr ? "" : callee->getNameAsString(), std::move(values));
    }
    const Place caller = m_references[nullptr];
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee);
    if (call.object != nullptr && !method->getParent()->isLambda()) {
        m_references[nullptr] = partOf(*call.object, call.object->getType()->isPointerType(), std::nullopt);
    }
    for (unsigned position = 0; position < arguments.size(); ++position) {
        bind(*callee->getParamDecl(position), arguments[position]);
    }
    Value made;
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(callee)) {
        for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
            if (const Value part = valueOf(initialiser->getInit()); initialiser->isMemberInitializer()) {
                made.parts[initialiser->getMember()->getFieldIndex()] = {part.sum, part.memory};
            }
        }
        m_references[nullptr] = {};
    }
    Value outer = std::exchange(m_returned, made);
    walk(callee->getBody());
    m_references[nullptr] = caller;
    return std::exchange(m_returned, std::move(outer));
}

Sketcher::Value Sketcher::valueOfBuiltIn(const std::string& name, std::vector<Value> arguments) {
    const std::size_t count = arguments.size();
    arguments.resize(std::max<std::size_t>(count, 3));
    const auto scaled = [&](const Value& index, const Value& pointer) {
        return Place{.value =
                         combine(clang::BO_Add, pointer, combine(clang::BO_Mul, index, {constant(lanesIn(name))}))};
    };
    if (const auto query = queryNamed(name)) {
        const std::int64_t dimension = std::clamp<std::int64_t>(constantIn(arguments[0].sum).value_or(0), 0, 2);
        return {m_algebra.unknown({*query, static_cast<std::uint32_t>(dimension)})};
    }
    if (name == "min" || name == "max" || name == "clamp") {
        combine(clang::BO_LT, arguments[0], arguments[count - 1]);
        return either(arguments[0], arguments[1]);
    }
    if (name == "mul24" || name == "mad24") {
        return combine(clang::BO_Add, combine(clang::BO_Mul, arguments[0], arguments[1]), arguments[2]);
    }
    if (name == "lanes_shuffle") {
        return {m_algebra.copyOf(arguments[1].sum)};
    }
    if (name.starts_with("convert_")) {
        return arguments[0];
    }
    if (name.starts_with("atom")) {
        access(arguments[0], Use::Kind::Atomic);
        return {m_algebra.fresh(Unknown::Kind::Changing)};
    }
    if (name.starts_with("vload")) {
        return read(scaled(arguments[0], arguments[1]));
    }
    if (name.starts_with("vstore")) {
        write(scaled(arguments[1], arguments[2]), arguments[0]);
    } else if (name.starts_with("async_work_group")) {
        const Value counter{m_algebra.fresh(Unknown::Kind::Counter)};
        combine(clang::BO_LT, counter, arguments[2]);
        write(scaled(counter, arguments[0]), read(scaled(counter, arguments[1])));
    }
    Sum all;
    for (const Value& argument : arguments) {
        all.insert(all.end(), argument.sum.begin(), argument.sum.end());
    }
    return {m_algebra.blend(all)};
}

Sketcher::Place Sketcher::placeOf(const clang::Expr& expression) {
    const clang::Expr& plain = instrumenter::unwrapped(expression);
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&plain); cast != nullptr && cast->isGLValue()) {
        return placeOf(*cast->getSubExpr());
    }
    if (const auto call = instrumenter::invocationOf(plain); call && plain.isGLValue()) {
        m_referred = {};
        if (++m_depth <= deepestExpression) {
            valueOfCall(*call);
        }
        --m_depth;
        return m_referred;
    }
    const clang::VarDecl* variable = instrumenter::variableNamedBy(plain);
    if (variable != nullptr || llvm::isa<clang::DeclRefExpr>(plain)) {
        if (variable != nullptr && variable->getType()->isReferenceType()) {
            return m_references[variable];
        }
        if (variable != nullptr && instrumenter::isGivenMemory(*variable)) {
            return {.value = valueOfVariable(*variable)};
        }
        const bool isLocal = variable != nullptr && instrumenter::spaceOf(*variable) == Space::Local;
        if (variable == nullptr || !(isLocal || plain.getType()->isArrayType())) {
            return {.variable = variable};
        }
        return {.value = {.memory = Memory{variable, std::nullopt, extentOf(m_context, plain.getType()), isLocal}}};
    }
    if (const auto* subscript = llvm::dyn_cast<clang::ArraySubscriptExpr>(&plain)) {
        if (subscript->getBase()->getType()->isVectorType()) {
            return partOf(*subscript->getBase(), false, std::nullopt);
        }
        const Value base = valueOf(subscript->getBase());
        return {.value = combine(clang::BO_Add, base, valueOf(subscript->getIdx()))};
    }
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&plain)) {
        const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl());
        return partOf(*member->getBase(), member->isArrow(), field == nullptr ? 0 : field->getFieldIndex());
    }
    if (const auto* lanes = llvm::dyn_cast<clang::ExtVectorElementExpr>(&plain)) {
        llvm::SmallVector<std::uint32_t> chosen;
        lanes->getEncodedElementAccess(chosen);
        return partOf(*lanes->getBase(), lanes->isArrow(), chosen.front());
    }
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&plain);
    const clang::Expr* pointer =
        unary != nullptr && unary->getOpcode() == clang::UO_Deref ? unary->getSubExpr() : nullptr;
    if (pointer != nullptr && llvm::isa<clang::CXXThisExpr>(pointer->IgnoreParenCasts())) {
        return m_references[nullptr];
    }
    return {.value = valueOf(pointer != nullptr ? pointer : &plain)};
}

Sketcher::Place Sketcher::partOf(const clang::Expr& whole, bool throughPointer, std::optional<unsigned> part) {
    Place place = llvm::isa<clang::CXXThisExpr>(whole.IgnoreParenCasts()) ? m_references[nullptr]
                  : throughPointer                                        ? Place{.value = valueOf(&whole)}
                                                                          : placeOf(whole);
    place.part = place.part ? place.part : part;
    if (place.value.memory) {
        place.value.memory->isInside = true;
    }
    return place;
}

void Sketcher::access(const Value& address, Use::Kind kind) {
    if (const std::optional<Memory>& memory = address.memory) {
        m_algebra.record({kind, address.sum, memory->argument, memory->extent, memory->isLocal});
    }
}

Sketcher::Value Sketcher::read(const Place& place, Use::Kind kind) {
    if (const std::optional<Memory>& memory = place.value.memory) {
        access(place.value, kind);
        return {memory->argument && !memory->isLocal
                    ? m_algebra.unknown({Unknown::Kind::Loaded, *memory->argument, place.value.sum})
                    : m_algebra.copyOf(m_held[memory->holder])};
    }
    const Value& whole = place.variable == nullptr ? place.value : valueOfVariable(*place.variable);
    if (!place.part) {
        return whole;
    }
    const auto part = whole.parts.find(*place.part);
    return part == whole.parts.end() ? Value{whole.sum} : Value{part->second.sum, part->second.memory};
}

void Sketcher::write(const Place& place, const Value& value, Use::Kind kind) {
    if (place.value.memory) {
        access(place.value, kind);
        Sum& held = m_held[place.value.memory->holder];
        held = either({held}, value).sum;
    } else if (place.variable != nullptr && place.part) {
        valueOfVariable(*place.variable).parts[*place.part] = {value.sum, value.memory};
    } else if (place.variable != nullptr) {
        m_variables[place.variable] = value;
    }
}

} // namespace lanescope::sketch
