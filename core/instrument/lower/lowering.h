#pragma once

#include "core/instrument/lower/place.h"

#include <deque>

namespace lanescope::instrumenter {

/// Turns one function's syntax tree into a flow in which every effect is a statement of its own, in the order it
/// happens. Sites are numbered as they are written, so they come out in that order too.
class Lowering {
public:
    /// Adds the function to the program. Those it calls must be there already.
    static void lowerFunction(ProgramWriter& program, const clang::FunctionDecl& function);

private:
    enum class Use : std::uint8_t { Access, Address };

    Lowering(ProgramWriter& program, const clang::FunctionDecl& function, bool silent);

    // lower_function.cpp
    std::string signature(const std::string& name);
    void initialiseMembers(const clang::CXXConstructorDecl& constructor);
    void returnFrom(const clang::ReturnStmt& statement);

    // lower_call.cpp
    /// What the call gives or, if that is a reference, refers to.
    Place call(const Invocation& call);
    Value callBuiltin(const Invocation& call);
    /// `self` is the address that a constructor works at.
    Value callHelper(const Invocation& call, const std::optional<Value>& self = std::nullopt);
    Value enter(const Invocation& call, const std::vector<Value>& arguments);
    void checkReturned(const Invocation& call, Value& result);

    // lower_library.cpp
    Place expand(const Invocation& call);
    void bindArguments(const Invocation& call);
    /// Gives whether every path through the statement returns.
    bool expandStatement(const clang::Stmt* statement, bool isLast);
    bool expandBranch(const clang::IfStmt& choice, bool isLast);
    void expandReturn(const clang::Expr* returned, bool isLast);
    Value expandConstructor(const clang::CXXConstructorDecl& constructor);

    // lower_object.cpp
    /// What is stored to initialise something from an expression: for a reference, the address.
    Value held(const clang::Expr& initialiser);
    void initialise(const Place& home, const clang::Expr& initialiser);
    Value construction(const clang::CXXConstructExpr& construction);
    Value closure(const clang::LambdaExpr& lambda);
    /// In the memory that the survey has set aside for it, if there is any.
    Place temporary(const clang::Expr& expression, const clang::Expr& initialiser);
    [[nodiscard]] std::optional<Place> memoryFor(const clang::Expr& expression) const;
    Place named(const clang::VarDecl& variable, const clang::Expr& expression);
    /// The object of the member function, and for a lambda its own.
    Place ownObject(const clang::Expr* expression);
    /// The object that an expression is or points to.
    Place objectOf(const clang::Expr& expression, Use use);
    Place fieldIn(Place whole, const clang::FieldDecl& field, const clang::Expr* expression);
    [[nodiscard]] std::int64_t offsetAcross(const clang::CastExpr& cast) const;

    // lower_statement.cpp
    void statement(const clang::Stmt* statement);
    /// Writes them all if lanes in different arms of the first may meet, and gives whether it has.
    bool meetAcrossArms(std::span<const clang::Stmt* const> statements);
    void sequence(std::span<const clang::Stmt* const> statements);
    void dispatch(const clang::Stmt& statement);
    void begin(Statement::Kind kind, clang::SourceRange range);
    void declaration(const clang::VarDecl& variable);
    /// Gives the Condition site.
    SiteId jumpUnless(const clang::Expr& condition, Label target);
    void branch(const clang::IfStmt& statement);
    void selection(const clang::SwitchStmt& statement);
    struct LoopParts {
        const clang::Stmt& whole;
        const clang::Expr* test;
        const clang::Stmt* body;
        const clang::Expr* advance = nullptr;
        const clang::Expr* testAfter = nullptr;
        /// What is declared anew in each iteration, before the test and after it.
        const clang::Stmt* tested = nullptr;
        const clang::Stmt* element = nullptr;
    };
    void loop(const LoopParts& parts);
    LoopId addLoop(const LoopParts& parts);
    void goTo(const clang::GotoStmt& statement);
    Label labelOf(const clang::Stmt& target);
    Value statementExpression(const clang::StmtExpr& expression);

    // lower_scope.cpp
    void beginLifetime(const clang::VarDecl& variable);
    void endLifetimes(std::span<const ObjectId> variables);
    void closeScope(std::size_t livingBefore);
    /// A Condition or Jump decides whether the sites from `first` up to the label run.
    void governUntil(Label target, SiteId decision, SiteId first);
    void jumpTo(Label target, const std::string& keyword);
    /// Places a label that statements jump to.
    void arriveAt(Label label);

    // lower_expression.cpp
    void discard(const clang::Expr& expression);
    Value value(const clang::Expr& expression);
    Value compute(const clang::Expr& expression);
    std::optional<Value> constant(const clang::Expr& expression);
    Value cast(const clang::CastExpr& cast);
    Value pointerCast(const clang::CastExpr& cast);
    Value handle(const clang::Expr& expression);
    Value reinterpreted(const Value& operand, clang::QualType type);
    Value list(const clang::InitListExpr& list);
    Value aggregate(const clang::Expr& initialiser);
    /// Each initialiser with its position in the whole.
    using Parts = std::vector<std::pair<const clang::Expr*, std::uint64_t>>;
    Value assemble(clang::QualType type, const Parts& parts);

    // lower_operator.cpp
    Value unary(const clang::UnaryOperator& unary);
    Value increment(const clang::UnaryOperator& unary);
    Value binary(const clang::BinaryOperator& binary);
    Value compoundAssignment(const clang::CompoundAssignOperator& assignment);
    Value arithmetic(const clang::BinaryOperator& at, clang::BinaryOperatorKind kind, const Value& left, Value right,
                     clang::QualType type);
    Value unfused(const Value& result);
    std::string truthVector(const std::string& code, const Value& operand, clang::QualType type);
    Value logical(const clang::BinaryOperator& binary);
    /// With Use::Address, the address of the branch that is taken.
    Value conditional(const clang::ConditionalOperator& conditional, Use use = Use::Access);
    Value valueInBranch(const clang::Expr& expression, Use use = Use::Access);

    // lower_place.cpp
    Place place(const clang::Expr& expression, Use use);
    Place subscript(const clang::ArraySubscriptExpr& subscript, Use use);
    Place member(const clang::MemberExpr& member, Use use);
    Place swizzle(const clang::ExtVectorElementExpr& swizzle, Use use);
    Place placeOfOperation(const clang::Expr& operation, Use use);
    Value addressOf(const clang::Expr& expression, clang::QualType pointerType);
    Value addressOf(const Place& place, clang::QualType pointerType);
    /// Keeps a pointer to the start of a field, and those made from it, inside that field.
    void confine(Value& start, const clang::MemberExpr& field);
    Value read(const Place& place, bool update = false);
    [[nodiscard]] std::int64_t pointeeBytes(clang::QualType pointer) const;

    /// What is on its way to a label that has not been placed.
    struct Departures {
        std::vector<SiteId> decisions;
        std::set<ObjectId> living;
    };

    /// A library function whose body is being written out.
    struct Expansion {
        std::map<const clang::VarDecl*, Place> variables;
        std::optional<Place> object;
        std::optional<Place> result;
        /// Where a `return` goes that is not the last statement.
        std::optional<Label> exit;
    };

    ProgramWriter& m_program;
    const clang::FunctionDecl& m_function;
    FunctionWriter m_writer;
    Label m_exit;
    Label m_break;
    Label m_continue;
    std::map<const clang::Stmt*, Label> m_labels;
    std::map<Label, Departures> m_departures;
    std::vector<LoopId> m_loops;
    /// The first site of each of `m_loops`.
    std::vector<SiteId> m_loopStarts;
    /// The variables in scope that pointers are made to, outermost first.
    std::vector<ObjectId> m_living;
    /// Expressions whose values nothing uses.
    std::set<const clang::Expr*> m_discarded;
    /// Innermost last.
    std::deque<Expansion> m_expansions;
    /// Inside a part of an expression that may be skipped.
    bool m_inBranch = false;
};

} // namespace lanescope::instrumenter
