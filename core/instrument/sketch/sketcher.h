#pragma once

#include "core/instrument/parse/kernel_inputs.h"
#include "core/instrument/sketch/algebra.h"

namespace lanescope::sketch {

/// Walks a kernel once, into its helpers, through both sides of each branch and one iteration of each loop.
class Sketcher {
public:
    static Sketch sketchOf(const clang::ASTContext& context, const clang::FunctionDecl& kernel);

private:
    struct Memory {
        const clang::VarDecl* holder = nullptr;
        std::optional<std::uint32_t> argument;
        std::uint32_t extent = 0;
        bool isLocal = false;
        /// The pointer is into one element, so its offsets are no part of the index.
        bool isInside = false;
    };

    struct Part {
        Sum sum;
        std::optional<Memory> memory;
    };

    struct Value {
        Sum sum;
        /// For a pointer.
        std::optional<Memory> memory;
        /// Lanes or fields, where they are known apart.
        std::map<unsigned, Part> parts;
    };

    /// A variable or a part of one, or else an address or a temporary.
    struct Place {
        const clang::VarDecl* variable = nullptr;
        std::optional<unsigned> part;
        Value value;
    };

    using Variables = std::map<const clang::VarDecl*, Value>;

    Sketcher(const clang::ASTContext& context, const clang::FunctionDecl& kernel)
        : m_context(context), m_inputs(instrumenter::inputsOf(kernel)) {}

    // sketch_statement.cpp
    void walk(const clang::Stmt* statement);
    void declare(const clang::VarDecl& variable);
    void walkBranches(const clang::IfStmt& choice);
    void walkLoop(const clang::Expr* condition, const clang::Stmt* body, const clang::Expr* advance);
    void enterLoop(const std::vector<const clang::Stmt*>& repeated);
    std::optional<Sum> fixedStepOf(const clang::Stmt& change, const std::set<const clang::VarDecl*>& changing);
    Value test(const clang::Expr* condition);
    [[nodiscard]] Value either(const Value& first, const Value& second) const;
    Part valueOfInput(std::uint32_t position);
    void bind(const clang::VarDecl& variable, const Place& place);
    Value& valueOfVariable(const clang::VarDecl& variable);

    // sketch_expression.cpp
    Value valueOf(const clang::Expr* expression);
    Value evaluate(const clang::Expr& expression);
    Value valueOfCast(const clang::CastExpr& cast);
    Value valueOfUnary(const clang::UnaryOperator& unary);
    Value valueOfBinary(const clang::BinaryOperator& binary);
    Value valueOfList(const clang::InitListExpr& list);
    Value valueOfCall(const instrumenter::Invocation& call);
    Value valueOfBuiltIn(const std::string& name, std::vector<Value> arguments);
    Value combine(clang::BinaryOperatorKind operation, const Value& left, const Value& right);
    Place placeOf(const clang::Expr& expression);
    Place partOf(const clang::Expr& whole, bool throughPointer, std::optional<unsigned> part);
    Value read(const Place& place, Use::Kind kind = Use::Kind::Read);
    void write(const Place& place, const Value& value, Use::Kind kind = Use::Kind::Write);
    void access(const Value& address, Use::Kind kind);

    const clang::ASTContext& m_context;
    std::vector<instrumenter::KernelInput> m_inputs;
    Algebra m_algebra;
    Variables m_variables;
    /// What was last put into each local or private array.
    std::map<const clang::VarDecl*, Sum> m_held;
    /// What each reference refers to, and under null `this`.
    std::map<const clang::VarDecl*, Place> m_references;
    Value m_returned;
    /// What the latest `return` of a reference named.
    Place m_referred;
    std::size_t m_visits = 0;
    std::size_t m_depth = 0;
};

} // namespace lanescope::sketch
