#include "core/instrument/cuda/rendezvous.h"
#include "core/instrument/lower/lowering.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lanescope::instrumenter {

void Lowering::statement(const clang::Stmt* statement) {
    if (statement == nullptr || meetAcrossArms({&statement, 1})) {
        return;
    }
    const std::size_t mark = m_writer.markTemporaries();
    const std::size_t living = m_living.size();
    try {
        dispatch(*statement);
    } catch (Untraceable& construct) {
        if (construct.location.isInvalid()) {
            construct.location = statement->getBeginLoc();
        }
        throw;
    }
    m_writer.releaseTemporaries(mark);
    if (llvm::isa<clang::CompoundStmt, clang::ForStmt, clang::CXXForRangeStmt>(statement)) {
        closeScope(living);
    }
}

bool Lowering::meetAcrossArms(std::span<const clang::Stmt* const> statements) {
    if (!cuda::Rendezvous::isNeededBy(m_writer, statements)) {
        return false;
    }
    cuda::Rendezvous rendezvous(m_writer);
    sequence(statements);
    rendezvous.close();
    return true;
}

void Lowering::sequence(std::span<const clang::Stmt* const> statements) {
    for (; !statements.empty() && !meetAcrossArms(statements); statements = statements.subspan(1)) {
        statement(statements.front());
    }
}

void Lowering::dispatch(const clang::Stmt& statement) {
    using namespace clang;
    if (const auto* expression = dyn_cast<Expr>(&statement)) {
        begin(Statement::Kind::Plain, statement.getSourceRange());
        discard(*expression);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(&statement)) {
        begin(Statement::Kind::Plain, statement.getSourceRange());
        for (const Decl* each : declarations->decls()) {
            if (const auto* variable = dyn_cast<VarDecl>(each)) {
                declaration(*variable);
            }
        }
    } else if (isa<CompoundStmt, AttributedStmt, NullStmt>(statement)) {
        sequence(std::vector<const Stmt*>(statement.child_begin(), statement.child_end()));
    } else if (const auto* choice = dyn_cast<IfStmt>(&statement)) {
        branch(*choice);
    } else if (const auto* cases = dyn_cast<SwitchStmt>(&statement)) {
        selection(*cases);
    } else if (const auto* counted = dyn_cast<ForStmt>(&statement)) {
        this->statement(counted->getInit());
        loop({statement, counted->getCond(), counted->getBody(), counted->getInc(), nullptr,
              counted->getConditionVariableDeclStmt()});
    } else if (const auto* range = dyn_cast<CXXForRangeStmt>(&statement)) {
        for (const Stmt* opening : std::initializer_list<const Stmt*>{range->getInit(), range->getRangeStmt(),
                                                                      range->getBeginStmt(), range->getEndStmt()}) {
            this->statement(opening);
        }
        loop({statement, range->getCond(), range->getBody(), range->getInc(), nullptr, nullptr,
              range->getLoopVarStmt()});
    } else if (const auto* testFirst = dyn_cast<WhileStmt>(&statement)) {
        loop({statement, testFirst->getCond(), testFirst->getBody(), nullptr, nullptr,
              testFirst->getConditionVariableDeclStmt()});
    } else if (const auto* testLast = dyn_cast<DoStmt>(&statement)) {
        loop({statement, nullptr, testLast->getBody(), nullptr, testLast->getCond()});
    } else if (const auto* caseLabel = dyn_cast<SwitchCase>(&statement)) {
        arriveAt(labelOf(statement));
        this->statement(caseLabel->getSubStmt());
    } else if (const auto* label = dyn_cast<LabelStmt>(&statement)) {
        arriveAt(labelOf(statement));
        this->statement(label->getSubStmt());
    } else if (const auto* jump = dyn_cast<GotoStmt>(&statement)) {
        goTo(*jump);
    } else if (const auto* exit = dyn_cast<ReturnStmt>(&statement)) {
        returnFrom(*exit);
    } else if (isa<BreakStmt, ContinueStmt>(statement)) {
        begin(Statement::Kind::Plain, statement.getSourceRange());
        const bool breaks = isa<BreakStmt>(statement);
        jumpTo(breaks ? m_break : m_continue, breaks ? "break" : "continue");
    } else {
        throw Untraceable(statement.getBeginLoc(),
                          isa<AsmStmt>(statement) ? "inline assembly" : "this kind of statement");
    }
}

void Lowering::begin(Statement::Kind kind, clang::SourceRange range) {
    const StatementId statement = m_writer.beginStatement(kind, range, m_loops);
    if (m_program.isGuarded() && (kind == Statement::Kind::Plain || kind == Statement::Kind::Condition)) {
        m_writer.flow().reach(statement);
    }
}

void Lowering::declaration(const clang::VarDecl& variable) {
    if (isHandle(variable.getType()) || variable.hasGlobalStorage() || spaceOf(variable) != Space::Private) {
        return;
    }
    if (variable.getType()->isVariablyModifiedType()) {
        throw Untraceable(variable.getLocation(), "an array whose size is not a constant");
    }
    beginLifetime(variable);
    const Place home = placeOfVariable(m_writer, variable, nullptr);
    const clang::Expr* initialiser = variable.getInit();
    const bool startsUnset =
        initialiser == nullptr || leavesUnset(*initialiser) || ownConstructionOf(*initialiser) != nullptr;
    if (startsUnset && home.kind == Place::Kind::Memory && !m_writer.isSilent()) {
        const SiteId site = m_writer.addSite({.kind = SiteKind::Declare, .text = home.name}, nullptr);
        m_writer.flow().run(fmt::format("ls_declare(c, {}, {})", site.value, home.variable.value));
    }
    if (initialiser != nullptr) {
        initialise(home, *initialiser);
    }
}

SiteId Lowering::jumpUnless(const clang::Expr& condition, Label target) {
    begin(Statement::Kind::Condition, condition.getSourceRange());
    const Value holds = m_writer.settle(m_writer.convert(value(condition), m_writer.context().BoolTy));
    const SiteId site = m_writer.traceMark(
        {.kind = SiteKind::Condition, .valueSources = holds.sources, .addressSources = holds.choosers}, &condition,
        holds.code);
    m_writer.noteValue(site, holds);
    m_writer.flow().jump(target, "!" + holds.code);
    return site;
}

void Lowering::branch(const clang::IfStmt& statement) {
    this->statement(statement.getInit());
    this->statement(statement.getConditionVariableDeclStmt());
    if (statement.isConstexpr()) {
        return this->statement(*statement.getNondiscardedCase(m_writer.context()));
    }
    const Label otherwise = m_program.newLabel();
    const Label end = m_program.newLabel();
    const SiteId test = jumpUnless(*statement.getCond(), otherwise);
    governUntil(end, test, test);
    this->statement(statement.getThen());
    if (statement.getElse() != nullptr) {
        m_writer.flow().jump(end);
    }
    m_writer.flow().place(otherwise);
    this->statement(statement.getElse());
    arriveAt(end);
}

void Lowering::selection(const clang::SwitchStmt& statement) {
    this->statement(statement.getInit());
    this->statement(statement.getConditionVariableDeclStmt());
    begin(Statement::Kind::Condition, statement.getCond()->getSourceRange());
    const Value selector = m_writer.settle(value(*statement.getCond()));
    const SiteId test =
        m_writer.traceMark({.kind = SiteKind::Condition, .valueSources = selector.sources}, statement.getCond(), "1");
    m_writer.noteValue(test, selector);

    const llvm::SaveAndRestore<Label> breakTarget(m_break, m_program.newLabel());
    governUntil(m_break, test, test);
    Label fallback = m_break;
    const auto bound = [&](const clang::Expr* label) { return constant(*label).value().code; };
    for (const auto* label = statement.getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
        if (const auto* range = llvm::dyn_cast<clang::CaseStmt>(label)) {
            const clang::Expr* last = range->caseStmtIsGNURange() ? range->getRHS() : range->getLHS();
            m_writer.flow().jump(labelOf(*label), fmt::format("{0} >= {1} && {0} <= {2}", selector.code,
                                                              bound(range->getLHS()), bound(last)));
        } else {
            fallback = labelOf(*label);
        }
    }
    m_writer.flow().jump(fallback);
    this->statement(statement.getBody());
    arriveAt(m_break);
}

void Lowering::loop(const LoopParts& parts) {
    Flow& flow = m_writer.flow();
    const llvm::SaveAndRestore<Label> breakTarget(m_break, m_program.newLabel());
    const llvm::SaveAndRestore<Label> continueTarget(m_continue, m_program.newLabel());

    // A macro's `do { ... } while (0)` is no loop to the reader.
    clang::Expr::EvalResult test;
    if (parts.testAfter != nullptr && parts.testAfter->EvaluateAsInt(test, m_writer.context()) &&
        test.Val.getInt().isZero()) {
        statement(parts.body);
        arriveAt(m_continue);
        arriveAt(m_break);
        return;
    }

    m_loops.push_back(addLoop(parts));
    const SiteId start = m_loopStarts.emplace_back(m_program.map().sites.endKey());
    const Label top = m_program.newLabel();
    flow.place(top);
    statement(parts.tested);
    if (parts.test != nullptr) {
        governUntil(m_break, jumpUnless(*parts.test, m_break), start);
    }
    statement(parts.element);
    statement(parts.body);
    arriveAt(m_continue);
    if (parts.testAfter != nullptr) {
        governUntil(m_break, jumpUnless(*parts.testAfter, m_break), start);
    }
    begin(Statement::Kind::Advance,
          parts.advance != nullptr ? parts.advance->getSourceRange() : parts.whole.getBeginLoc());
    if (parts.advance != nullptr) {
        discard(*parts.advance);
    }
    m_writer.repeat(top, m_loops.back());
    m_loops.pop_back();
    m_loopStarts.pop_back();
    arriveAt(m_break);
}

LoopId Lowering::addLoop(const LoopParts& parts) {
    std::set<const clang::VarDecl*> changed;
    for (const clang::Stmt* part :
         std::initializer_list<const clang::Stmt*>{parts.test, parts.body, parts.advance, parts.testAfter}) {
        forEachNode(part, [&](const clang::Stmt& node) {
            if (const clang::Expr* target = targetOf(node)) {
                changed.insert(variableNamedBy(*target));
            }
        });
    }
    Loop loop{.location = m_program.parsed().locate(parts.whole.getBeginLoc())};
    for (const clang::Expr* part : {parts.test, parts.advance, parts.testAfter}) {
        forEachNode(part, [&](const clang::Stmt& node) {
            const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&node);
            const clang::VarDecl* variable = reference == nullptr ? nullptr : variableNamedBy(*reference);
            if (variable != nullptr && spaceOf(*variable) == Space::Private &&
                m_program.survey().hasObject(*variable) && changed.erase(variable) > 0) {
                loop.variables.push_back(m_program.survey().objectOf(*variable));
            }
        });
    }
    return m_program.map().loops.add(std::move(loop));
}

void Lowering::goTo(const clang::GotoStmt& statement) {
    const Label target = labelOf(*statement.getLabel()->getStmt());
    if (m_writer.flow().isPlaced(target)) {
        begin(Statement::Kind::Advance, statement.getSourceRange());
        m_writer.repeat(target, std::nullopt);
    } else {
        begin(Statement::Kind::Plain, statement.getSourceRange());
        jumpTo(target, "goto");
    }
}

Label Lowering::labelOf(const clang::Stmt& target) {
    return m_labels.try_emplace(&target, m_program.newLabel()).first->second;
}

Value Lowering::statementExpression(const clang::StmtExpr& expression) {
    const StatementId outer = m_writer.statement();
    Value result{.type = bareType(expression.getType())};
    for (const clang::Stmt* each : expression.getSubStmt()->body()) {
        const auto* last = llvm::dyn_cast<clang::Expr>(each);
        if (last != nullptr && each == expression.getSubStmt()->getStmtExprResult()) {
            m_writer.resumeStatement(outer);
            result = m_writer.settle(value(*last));
        } else {
            statement(each);
        }
    }
    m_writer.resumeStatement(outer);
    return result;
}

} // namespace lanescope::instrumenter
