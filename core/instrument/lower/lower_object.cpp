// What C++ adds to variables: references, temporaries, constructors, `this`, and what lambdas capture.

#include "core/instrument/lower/lowering.h"
#include "core/instrument/parse/type_model.h"

#include <clang/AST/Attr.h>
#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// Each is constructed by a call of its own.
constexpr std::uint64_t mostConstructedElements = 64;

} // namespace

Value Lowering::held(const clang::Expr& initialiser) {
    const bool binds = m_program.parsed().isCuda() && initialiser.isGLValue() &&
                       !llvm::isa<clang::StringLiteral>(initialiser.IgnoreParens());
    return binds ? addressOf(initialiser, m_writer.context().getPointerType(initialiser.getType()))
                 : value(initialiser);
}

void Lowering::initialise(const Place& home, const clang::Expr& initialiser) {
    const clang::CXXConstructExpr* construction = ownConstructionOf(initialiser);
    if (construction == nullptr) {
        if (!leavesUnset(initialiser)) {
            writePlace(m_writer, home, held(initialiser));
        }
        return;
    }
    const clang::ASTContext& context = m_writer.context();
    if (construction->requiresZeroInitialization()) {
        writePlace(m_writer, home, assemble(home.type, {}));
    }
    const clang::ConstantArrayType* array = context.getAsConstantArrayType(home.type);
    const std::uint64_t count = array == nullptr ? 1 : context.getConstantArrayElementCount(array);
    const Invocation call = invocationOf(*construction).value();
    if (count > mostConstructedElements || !call.callee->hasBody()) {
        throw Untraceable(construction->getExprLoc(),
                          call.callee->hasBody() ? fmt::format("an array of more than {} structs with a constructor",
                                                               mostConstructedElements)
                                                 : "a constructor that has no body");
    }
    const clang::QualType element = context.getBaseElementType(home.type);
    for (std::uint64_t index = 0; index < count; ++index) {
        const Place part = partOf(m_writer, home, index * describeType(context, element).bytes, element, construction);
        callHelper(call, addressOf(part, context.VoidPtrTy));
    }
}

Value Lowering::construction(const clang::CXXConstructExpr& construction) {
    if (ownConstructionOf(construction) != nullptr) {
        return read(temporary(construction, construction));
    }
    if (const std::optional<Invocation> invocation = invocationOf(construction)) {
        if (construction.getType()->isArrayType()) {
            throw Untraceable(construction.getExprLoc(), "an array of a library's type with a constructor");
        }
        return read(call(*invocation));
    }
    return construction.getNumArgs() == 0 ? assemble(construction.getType(), {}) : value(*construction.getArg(0));
}

Value Lowering::closure(const clang::LambdaExpr& lambda) {
    Parts parts;
    auto field = lambda.getLambdaClass()->field_begin();
    for (const clang::Expr* captured : lambda.capture_inits()) {
        parts.emplace_back(captured, offsetOf(m_writer.context(), **field++));
    }
    return assemble(lambda.getType(), parts);
}

std::optional<Place> Lowering::memoryFor(const clang::Expr& expression) const {
    const auto object = m_program.survey().objects.find(&expression);
    if (object == m_program.survey().objects.end()) {
        return std::nullopt;
    }
    const Value start{
        .code = pointerTo(object->second), .type = m_writer.context().VoidPtrTy, .targets = {object->second}};
    return Place{.type = expression.getType(), .value = start, .variable = object->second, .expression = &expression};
}

Place Lowering::temporary(const clang::Expr& expression, const clang::Expr& initialiser) {
    std::optional<Place> home = memoryFor(expression);
    if (!home && ownConstructionOf(initialiser) != nullptr && isStateless(expression.getType())) {
        home = computedPlace({"0", expression.getType()}, &expression);
    }
    if (!home && &expression == &initialiser) {
        throw Untraceable(expression.getExprLoc(), "a constructor that a library function calls");
    }
    if (!home) {
        return computedPlace(m_writer.settle(value(initialiser)), &expression);
    }
    initialise(*home, initialiser);
    return *home;
}

Place Lowering::named(const clang::VarDecl& variable, const clang::Expr& expression) {
    if (!m_expansions.empty() && m_expansions.back().variables.contains(&variable)) {
        return m_expansions.back().variables.at(&variable);
    }
    if (const clang::FieldDecl* field = captureOf(m_function, &variable)) {
        return fieldIn(ownObject(&expression), *field, &expression);
    }
    // A lambda need not capture a constant.
    const bool isOutside = m_program.parsed().isCuda() && variable.hasLocalStorage() &&
                           variable.getParentFunctionOrMethod() != &m_function;
    if ((isOutside || !m_program.survey().hasObject(variable)) && !isStateless(variable.getType()) &&
        !isGivenMemory(variable)) {
        const clang::Expr* initialiser = variable.getAnyInitializer();
        const std::optional<Value> known = initialiser == nullptr ? std::nullopt : constant(*initialiser);
        if (!known) {
            throw Untraceable(
                expression.getExprLoc(),
                fmt::format("{}, whose value is not known before the kernel runs", variable.getNameAsString()));
        }
        return computedPlace(*known, &expression);
    }
    const Place home = placeOfVariable(m_writer, variable, &expression);
    return variable.getType()->isReferenceType() ? pointee(read(home), &expression) : home;
}

Place Lowering::ownObject(const clang::Expr* expression) {
    const auto& method = llvm::cast<clang::CXXMethodDecl>(m_function);
    if (method.getParent()->isEmpty()) {
        return computedPlace({"0", method.getThisType()->getPointeeType()}, expression);
    }
    return pointee(read(placeOfVariable(m_writer, *m_program.parsed().parametersOf(method).front(), expression)),
                   expression);
}

Place Lowering::objectOf(const clang::Expr& expression, Use use) {
    if (!expression.getType()->isPointerType()) {
        return place(expression, use);
    }
    if (!llvm::isa<clang::CXXThisExpr>(expression.IgnoreParenNoopCasts(m_writer.context()))) {
        return pointee(m_writer.settle(value(expression)), nullptr);
    }
    if (!m_expansions.empty() && m_expansions.back().object) {
        return *m_expansions.back().object;
    }
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&m_function);
    const clang::FieldDecl* captured = captureOf(m_function, nullptr);
    const clang::QualType wanted = expression.IgnoreParenNoopCasts(m_writer.context())->getType()->getPointeeType();
    if (captured == nullptr && (method == nullptr || method->getParent() != wanted->getAsCXXRecordDecl())) {
        throw Untraceable(expression.getExprLoc(), "a default value of a field that is made from other fields");
    }
    if (captured == nullptr) {
        return ownObject(&expression);
    }
    const Place copy = fieldIn(ownObject(&expression), *captured, &expression);
    return captured->getType()->isPointerType() ? pointee(read(copy), &expression) : copy;
}

Place Lowering::fieldIn(Place whole, const clang::FieldDecl& field, const clang::Expr* expression) {
    if (field.isBitField()) {
        throw Untraceable(expression->getExprLoc(), "bit fields");
    }
    const clang::ASTContext& context = m_writer.context();
    whole.packed =
        whole.packed || field.hasAttr<clang::PackedAttr>() || field.getParent()->hasAttr<clang::PackedAttr>();
    const bool isAsWritten = llvm::isa<clang::MemberExpr>(expression) && !field.getType()->isReferenceType();
    const Place part = partOf(m_writer, std::move(whole), offsetOf(context, field),
                              isAsWritten ? expression->getType() : heldType(context, field.getType()), expression);
    return field.getType()->isReferenceType() ? pointee(read(part), expression) : part;
}

/// From the start of a class to that of its base, or back.
std::int64_t Lowering::offsetAcross(const clang::CastExpr& cast) const {
    const bool goesDown = cast.getCastKind() == clang::CK_BaseToDerived;
    clang::QualType derived = goesDown ? cast.getType() : cast.getSubExpr()->getType();
    derived = derived->isPointerType() ? derived->getPointeeType() : derived;
    std::int64_t offset = 0;
    for (const clang::CXXBaseSpecifier* base : cast.path()) {
        if (base->isVirtual()) {
            throw Untraceable(cast.getExprLoc(), "virtual base classes");
        }
        offset += static_cast<std::int64_t>(offsetOfBase(m_writer.context(), derived, base->getType()));
        derived = base->getType();
    }
    return goesDown ? -offset : offset;
}

} // namespace lanescope::instrumenter
