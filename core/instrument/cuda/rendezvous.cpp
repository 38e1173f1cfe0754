#include "core/instrument/cuda/rendezvous.h"

#include <fmt/format.h>

namespace lanescope::instrumenter::cuda {
namespace {

struct Meetings {
    /// Calls with a mask, in the function itself.
    std::size_t masked = 0;
    std::size_t others = 0;

    void add(const clang::Stmt* statement) {
        forEachNode(statement, [&](const clang::Stmt& node) {
            const std::optional<Invocation> call = invocationOf(node);
            if (call && call->callee != nullptr && call->callee->hasBody()) {
                addCallOf(*call->callee);
            }
        });
    }

private:
    void addCallOf(const clang::FunctionDecl& callee) {
        CallTree calls;
        calls.add(callee);
        bool meetsLanes = false;
        for (const clang::FunctionDecl* function : calls.library) {
            forEachNode(*function, [&](const clang::Stmt& node) {
                const std::optional<Invocation> call = invocationOf(node);
                const std::string name =
                    call && call->callee != nullptr && !call->callee->hasBody() ? call->callee->getNameAsString() : "";
                meetsLanes = meetsLanes || name.starts_with("lanes_");
                others += name == "barrier" || name == "lanes_active" ? 1 : 0;
            });
        }
        (isLibrary(callee) ? masked : others) += meetsLanes ? 1 : 0;
    }
};

std::size_t maskedCallsIn(std::span<const clang::Stmt* const> statements) {
    Meetings meetings;
    for (const clang::Stmt* statement : statements) {
        meetings.add(statement);
    }
    return meetings.masked;
}

bool partsLanes(const clang::ASTContext& context, const clang::Expr& condition, const clang::Stmt* one,
                const clang::Stmt* other) {
    return other != nullptr && maskedCallsIn({&one, 1}) > 0 && maskedCallsIn({&other, 1}) > 0 &&
           !condition.isEvaluatable(context);
}

bool hasCallsInTwoArms(const clang::ASTContext& context, const clang::Stmt* statement) {
    if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement)) {
        return partsLanes(context, *choice->getCond(), choice->getThen(), choice->getElse());
    }
    if (const auto* cases = llvm::dyn_cast<clang::SwitchStmt>(statement)) {
        return maskedCallsIn({&statement, 1}) > 1 && !cases->getCond()->isEvaluatable(context);
    }
    bool found = false;
    if (llvm::isa<clang::Expr, clang::DeclStmt, clang::ReturnStmt>(statement)) {
        forEachNode(statement, [&](const clang::Stmt& node) {
            if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&node)) {
                found = found || partsLanes(context, *choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
            }
        });
    }
    return found;
}

bool leavesAfterCall(const clang::Stmt* statement) {
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
    const clang::Stmt* last = choice == nullptr ? nullptr : choice->getThen();
    if (const auto* block = llvm::dyn_cast_or_null<clang::CompoundStmt>(last)) {
        last = block->body_back();
    }
    return llvm::isa_and_nonnull<clang::ReturnStmt, clang::ContinueStmt, clang::BreakStmt>(last) &&
           maskedCallsIn({&statement, 1}) > 0;
}

} // namespace

bool Rendezvous::isNeededBy(const FunctionWriter& writer, std::span<const clang::Stmt* const> statements) {
    if (!writer.program().parsed().isCuda() || !writer.program().isGuarded() || writer.rendezvous() != nullptr) {
        return false;
    }
    const bool parts = statements.size() == 1
                           ? hasCallsInTwoArms(writer.context(), statements.front())
                           : leavesAfterCall(statements.front()) && maskedCallsIn(statements.subspan(1)) > 0;
    return parts && std::ranges::all_of(statements, [](const clang::Stmt* statement) {
               Meetings meetings;
               meetings.add(statement);
               return meetings.others == 0;
           });
}

Rendezvous::Rendezvous(FunctionWriter& writer)
    : m_writer(writer), m_top(writer.program().newLabel()), m_hub(writer.program().newLabel()),
      m_nextCall(writer.program().newLabel()), m_kind(writer.unshared("uint")), m_site(writer.unshared("uint")),
      m_mask(writer.unshared("uint")), m_lane(writer.unshared("uint")), m_waits(writer.unshared("uint")) {
    writer.setRendezvous(this);
    Flow& flow = writer.flow();
    flow.run(fmt::format("{} = {} = 0", m_kind, m_waits));
    flow.place(m_top);
    flow.jump(m_hub, m_waits);
    flow.jump(m_nextCall, m_kind);
}

Rendezvous::~Rendezvous() {
    m_writer.setRendezvous(nullptr);
}

std::size_t Rendezvous::kindOf(const LaneMeeting& call) {
    const bool isBarrier = call.operation == "barrier";
    const std::string function = isBarrier ? "" : m_writer.libraryCall().name;
    const auto known = std::ranges::find_if(m_kinds, [&](const Kind& kind) {
        return kind.function == function && kind.meeting.operation == call.operation &&
               m_writer.context().hasSameUnqualifiedType(kind.meeting.type, call.type);
    });
    if (known != m_kinds.end()) {
        return known - m_kinds.begin();
    }
    const std::string type = isBarrier ? "uint" : m_writer.program().deviceType(call.type).name;
    m_kinds.push_back(
        {function,
         {call.operation, call.type, m_site, m_mask, m_writer.unshared(type), m_lane, m_writer.unshared(type)}});
    return m_kinds.size() - 1;
}

void Rendezvous::join(const LaneMeeting& call) {
    const std::size_t kind = kindOf(call);
    const LaneMeeting& shared = m_kinds[kind].meeting;
    Flow& flow = m_writer.flow();
    flow.run(fmt::format("{} = {}, {} = {}, {} = {}, {} = {}, {} = {}", m_kind, kind + 1, m_site, call.site, m_mask,
                         call.mask, m_lane, call.lane, shared.offer, call.offer));
    flow.jump(m_hub);
    const auto& statements = m_writer.program().map().statements;
    if (!m_innermost || statements[m_writer.statement()].loops.size() > statements[*m_innermost].loops.size()) {
        m_innermost = m_writer.statement();
    }
    flow.place(std::exchange(m_nextCall, m_writer.program().newLabel()));
    flow.jump(m_nextCall, fmt::format("{} != {}", m_site, call.site));
    if (!call.result.empty()) {
        flow.run(fmt::format("{} = {}", call.result, shared.result));
    }
}

/// A lane waits while one of its mask is at another call. If that holds for all of a warp, the program is wrong, and
/// they go on for the checker to tell.
std::string Rendezvous::findWaiting() {
    const LaneMeeting clash{.operation = "clash",
                            .type = m_writer.context().UnsignedLongTy,
                            .mask = m_mask,
                            .offer = fmt::format("upsample({}, {})", m_kind, m_mask),
                            .result = m_writer.unshared("ulong")};
    const LaneMeeting ready{.operation = "ballot",
                            .type = m_writer.context().UnsignedIntTy,
                            .mask = "0xFFFFFFFFU",
                            .offer = "!" + clash.result,
                            .result = m_writer.unshared("uint")};
    writeExchange(m_writer, clash);
    writeExchange(m_writer, ready);
    return fmt::format("{} && {}", clash.result, ready.result);
}

void Rendezvous::close() {
    Flow& flow = m_writer.flow();
    const Label again = m_writer.program().newLabel();
    const Label done = m_writer.program().newLabel();
    flow.jump(done);
    flow.place(m_nextCall);
    flow.place(m_hub);
    flow.run(fmt::format("{} = {}", m_waits, findWaiting()));
    flow.jump(again, m_waits);
    for (std::size_t kind = 0; kind < m_kinds.size(); ++kind) {
        const Label next = m_writer.program().newLabel();
        flow.jump(next, fmt::format("{} != {}", m_kind, kind + 1));
        writeMeeting(m_writer, m_kinds[kind].meeting);
        flow.place(next);
    }
    flow.place(again);
    m_writer.resumeStatement(m_innermost.value_or(m_writer.statement()));
    const SiteId round = m_writer.addFaultSite({.kind = SiteKind::Iterate, .scope = Scope::SubGroup}, nullptr);
    const std::vector<LoopId>& loops = m_writer.program().map().statements[m_writer.statement()].loops;
    m_writer.addFaultSite(
        {.kind = SiteKind::Runaway, .loop = loops.empty() ? std::nullopt : std::optional(loops.back())}, nullptr);
    flow.repeat(m_top, round);
    flow.place(done);
}

} // namespace lanescope::instrumenter::cuda
