#pragma once

#include "core/instrument/lower/program_writer.h"
#include "core/instrument/lower/value.h"

#include <span>

namespace lanescope::instrumenter {

namespace cuda {
class Rendezvous;
}

/// A pointer to the start of a memory object.
std::string pointerTo(ObjectId object);

/// The program's call of a library function whose body is being written out. Its sites stand for that call.
struct LibraryCall {
    const clang::Expr* at = nullptr;
    std::string name;
    /// The program's own expression behind each parameter, of inner calls too.
    std::map<const clang::VarDecl*, const clang::Expr*> arguments;
};

/// Writes one function's body: its variables, the sites in it, and guarded accesses.
class FunctionWriter {
public:
    FunctionWriter(ProgramWriter& program, std::string functionName, bool silent);

    [[nodiscard]] ProgramWriter& program() const { return m_program; }
    [[nodiscard]] clang::ASTContext& context() const { return m_program.parsed().context(); }
    [[nodiscard]] bool isSilent() const { return m_silent; }
    Flow& flow() { return m_flow; }

    LibraryCall& libraryCall() { return m_libraryCall; }
    /// Where warp functions meet, if not each at its own call.
    [[nodiscard]] cuda::Rendezvous* rendezvous() const { return m_rendezvous; }
    void setRendezvous(cuda::Rendezvous* rendezvous) { m_rendezvous = rendezvous; }

    /// Sites belong to the statement that was begun or resumed last.
    StatementId beginStatement(Statement::Kind kind, clang::SourceRange range, std::vector<LoopId> loops);
    [[nodiscard]] StatementId statement() const { return m_statement; }
    void resumeStatement(StatementId statement) { m_statement = statement; }

    /// Locates the site at an expression, or else at its statement. In a silent function, nothing logs the id.
    SiteId addSite(Site site, const clang::Expr* at);
    /// For sites that tell of a fault, which even a silent function must log.
    SiteId addFaultSite(Site site, const clang::Expr* at);
    /// A site whose event is just a header, logged only when tracing.
    SiteId traceMark(Site site, const clang::Expr* at, const std::string& flags = "0");
    /// A site whose event is a value, logged only when tracing.
    SiteId traceValue(Site site, const clang::Expr* at, const Value& value);
    /// A site depends on all of each of its sources, unless it is told more here. Not for a silent function.
    Dependence& dependenceOf(SiteId site) { return m_program.result().dependences[site]; }
    /// Says which bytes of its sources make up a site's value.
    void noteValue(SiteId site, const Value& value);
    void noteAccess(SiteId site, const Value& address, const Value& operand = {});
    /// Gives `result` the ingredients of `second` in the lanes where the mask holds, and of `first` in the others.
    void choose(Value& result, const Value& mask, const Value& first, const Value& second, const clang::Expr& at);
    /// Before and after each write to memory. In lockstep, no work-item goes on until all have come this far.
    void keepInStep();
    /// Gives each lane of `result` the ingredients of the lane of the vectors that the mask numbers.
    void shuffle(Value& result, const Value& mask, std::span<const Value> vectors, const clang::Expr& at);
    /// Ends an iteration by jumping back.
    void repeat(Label label, std::optional<LoopId> loop);

    /// Declares a Variable object in this function, and gives its name.
    std::string variable(ObjectId object, clang::QualType type);
    std::string temporary(const std::string& typeName, bool isBlock = false);
    std::string temporary(const DeviceType& type) { return temporary(type.name, type.isBlock); }
    /// A variable that no other statement is ever given.
    std::string unshared(const std::string& typeName);
    /// Temporaries made since the mark are free for other statements.
    [[nodiscard]] std::size_t markTemporaries() const { return m_busy.size(); }
    void releaseTemporaries(std::size_t mark);

    /// Evaluates a value now, so that later statements cannot change it.
    Value settle(const Value& value);
    Value convert(const Value& value, clang::QualType type);
    /// Rounds what was computed in `float` for an emulated `half`.
    std::string rounded(const std::string& code, clang::QualType type);
    std::string toStorage(const Value& value);
    std::string fromStorage(const std::string& code, clang::QualType type);
    /// Copies `bytes` of one variable into a new one of another type, and gives its name.
    std::string reinterpret(const std::string& from, std::uint64_t offset, std::uint64_t bytes, const DeviceType& type);

    /// `site` brings the flags. `unit` is what moves to or from memory; the result is the variable that holds it.
    std::pair<std::string, SiteId> load(const Value& address, const DeviceType& unit, Site site, const clang::Expr* at);
    void store(const Value& address, const DeviceType& unit, const Value& stored, Site site, const clang::Expr* at);
    /// The code that calls a helper of the runtime on the memory at `pointer`, which is the code of `address`.
    std::string access(const std::string& helper, SiteId site, const Value& address, const std::string& pointer,
                       const std::vector<std::string>& operands);
    /// The code of an address, marked as faulty if `bytes` there would leave the field that it was made from.
    std::string confined(const Value& address, std::uint32_t bytes, const clang::Expr* at);
    /// A pointer moved by `index` elements.
    Value advance(const Value& pointer, const Value& index, std::int64_t elementBytes);

    [[nodiscard]] std::string body() const {
        return m_declarations + (m_program.isGuarded() ? m_flow.print() : m_flow.printPlainly());
    }

private:
    void noteChoice(Site choice, Value& result, const Value& mask, std::span<const Value> operands, std::uint32_t bytes,
                    const clang::Expr& at);
    void declare(const std::string& typeName, const std::string& name, bool isBlock);
    /// The program's own expression for one that may be the library's.
    [[nodiscard]] const clang::Expr* standInFor(const clang::Expr& expression) const;

    ProgramWriter& m_program;
    std::string m_functionName;
    bool m_silent;
    Flow m_flow;
    StatementId m_statement;
    LibraryCall m_libraryCall;
    cuda::Rendezvous* m_rendezvous = nullptr;
    std::string m_declarations;
    std::set<ObjectId> m_variables;
    std::size_t m_temporaryCount = 0;
    /// Pairs of a type and a name.
    std::vector<std::pair<std::string, std::string>> m_busy;
    std::multimap<std::string, std::string> m_free;
};

/// Appends all that a value was made from, and takes over its operation.
void addValueSources(Site& site, const Value& value);
/// Appends all that an address was computed from.
void addAddressSources(Site& site, const Value& address);

} // namespace lanescope::instrumenter
