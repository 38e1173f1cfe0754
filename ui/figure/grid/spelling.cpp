#include "ui/figure/grid/spelling.h"

#include "core/recording/access.h"
#include "core/recording/shape/shapes.h"
#include "ui/figure/flow/value_text.h"

#include <QRegularExpression>

namespace lanescope::diagram::grid {
namespace {

/// Of a loop that is taken whole.
constexpr std::size_t mostTerms = 9;

QString numberText(const ValueType& type, std::span<const std::byte> bytes) {
    QString text = QString::fromStdString(shortText(type, bytes)).simplified();
    return text.contains(u' ') ? u'(' + text.replace(" ", ", ") + u')' : text;
}

QString signOf(const QString& operation) {
    static const std::map<QString, QString> signs{{"*", "×"}, {"-", "−"}, {"<=", "≤"}, {">=", "≥"}, {"!=", "≠"}};
    const auto sign = signs.find(operation);
    return sign == signs.end() ? operation : sign->second;
}

/// The number that a name is defined as, if it is defined once and as nothing more. Otherwise the name.
QString macroValue(const Recording& recording, const QString& name) {
    const std::string word = name.toStdString();
    QStringList definitions;
    for (const std::string& option : recording.plan.source.options) {
        if (option.starts_with("-D" + word + "=")) {
            definitions << QString::fromStdString(option).section(u'=', 1);
        }
    }
    for (const SourceFile& file : recording.program->files) {
        const std::string start = "#define " + word + " ";
        for (auto at = file.text.find(start); at != std::string::npos; at = file.text.find(start, at + 1)) {
            const std::size_t first = at + start.size();
            definitions << QString::fromStdString(file.text.substr(first, file.text.find('\n', first) - first))
                               .section("//", 0, 0)
                               .trimmed();
        }
    }
    static const QRegularExpression number("^(\\d+(\\.\\d+)?)[fFuU]?$");
    const QRegularExpressionMatch match = number.match(definitions.size() == 1 ? definitions.front() : QString());
    return match.hasMatch() ? match.captured(1) : name;
}

/// How an expression is spelt: as it is, with the names of the cells that were read, or as arithmetic.
enum class Form : std::uint8_t { AsWritten, WithCells, WithValues };

/// One statement as one work-item ran it.
class Execution {
public:
    Execution(const Tableau& tableau, StepIndex step) : m_tableau(tableau), m_step(step) {
        const Step& executed = tableau.trace.steps[step];
        for (EventIndex event = executed.firstEvent; event < executed.endEvent; ++event) {
            if (!tableau.isOfItem(event)) {
                continue;
            }
            m_isActive = true;
            const SiteKind kind = siteOf(event).kind;
            if (kind == SiteKind::Load || kind == SiteKind::Collective) {
                m_loads.push_back(event);
            } else if (kind == SiteKind::Condition) {
                m_test = event;
            } else if ((isAccess(kind) || kind == SiteKind::Assign) &&
                       (tableau.flow.written[event] || !m_write || !tableau.flow.written[*m_write])) {
                m_write = event;
            }
        }
        split(QString::fromStdString(statement().text));
    }

    [[nodiscard]] bool isActive() const { return m_isActive; }
    [[nodiscard]] bool handlesData() const {
        return m_write ? m_tableau.flow.written[*m_write].has_value() : !m_loads.empty();
    }
    [[nodiscard]] bool updates() const { return !m_update.isEmpty(); }

    /// What an update does to the old value: " + 1 × 4".
    void addTerm(std::vector<Piece>& pieces) const {
        std::vector<Piece> term = substitute(m_expression, Form::WithValues);
        const auto isLoose = [&](const Piece& piece) {
            static const QRegularExpression sum("^ ?[+−] ?$");
            static const QRegularExpression looser("^ ?([?<>≤≥≠&|^]|==)");
            return piece.role == Role::Text &&
                   (looser.match(piece.words).hasMatch() || (m_update != "+" && sum.match(piece.words).hasMatch()));
        };
        const bool needsBrackets =
            m_update == "+" || m_update == "-" ? std::ranges::any_of(term, isLoose) : term.size() > 1;
        pieces.push_back({u' ' + signOf(m_update) + u' '});
        if (needsBrackets) {
            pieces.push_back({"("});
        }
        std::ranges::move(term, std::back_inserter(pieces));
        if (needsBrackets) {
            pieces.push_back({")"});
        }
    }

    [[nodiscard]] Piece oldValue() const {
        const Event& write = eventAt(m_write.value());
        for (const EventIndex load : m_loads) {
            if (eventAt(load).object == write.object && eventAt(load).offset == write.offset) {
                return {valueText(load)};
            }
        }
        const std::optional<Piece> old = variableValue(write.object, {});
        return {old ? old->words : "?"};
    }

    [[nodiscard]] QString writtenTarget() const { return m_target + u' ' + m_update + "= "; }
    [[nodiscard]] std::vector<Piece> writtenCode() const { return substitute(m_expression, Form::AsWritten); }

    [[nodiscard]] Spelling spelling() const {
        Spelling spelt{.target = m_target.isEmpty() ? QString() : targetName() + u' ' + m_update + "= ",
                       .code = substitute(m_expression, Form::WithCells)};
        if (!m_write && !m_test) {
            return spelt;
        }
        spelt.origins = originsText();
        if (!m_write) {
            spelt.relation = "  is ";
            spelt.result = eventAt(*m_test).flags != 0 ? "true" : "false";
            spelt.working = substitute(m_expression, Form::WithValues);
            return spelt;
        }
        const Site& site = siteOf(*m_write);
        const std::optional<ValueIndex> made = m_tableau.flow.written[*m_write];
        spelt.result = numberText(site.type, m_tableau.trace.writtenBy(eventAt(*m_write), site));
        if (passesArgument()) {
            spelt.working = {{targetName()}};
        } else if (updates()) {
            spelt.working = {oldValue()};
            addTerm(spelt.working);
        } else if (site.kind == SiteKind::Atomic) {
            spelt.working = {{targetName() + ": "}, {valueText(*m_write), Role::Read}};
            spelt.relation = " → ";
        } else if (spelt.working = substitute(m_expression, Form::WithValues);
                   spelt.working.size() == 1 || (made && !m_tableau.flow.values[*made].operation &&
                                                 m_loads.size() == 1 && valueText(m_loads.front()) == spelt.result)) {
            if (m_loads.size() == 1) {
                spelt.target = targetName() + " = ";
                spelt.code = {{nameOf(m_loads.front())}};
            }
            spelt.working = {{targetName()}};
        }
        return spelt;
    }

private:
    [[nodiscard]] const Event& eventAt(EventIndex event) const { return m_tableau.trace.events[event]; }
    [[nodiscard]] const Site& siteOf(EventIndex event) const { return m_tableau.program.sites[eventAt(event).site]; }
    [[nodiscard]] const Statement& statement() const {
        return m_tableau.program.statements[m_tableau.trace.steps[m_step].statement];
    }
    [[nodiscard]] QString textOf(EventIndex event) const {
        return QString::fromStdString(siteOf(event).text).simplified();
    }

    [[nodiscard]] QString valueText(EventIndex index) const {
        const Event& event = eventAt(index);
        return event.fault != Fault::None
                   ? "!"
                   : numberText(siteOf(index).type, m_tableau.trace.valueOf(event, siteOf(index)));
    }

    [[nodiscard]] QString nameOf(EventIndex index) const {
        const Event& event = eventAt(index);
        if (siteOf(index).kind == SiteKind::Assign) {
            const Object& variable = m_tableau.program.objects[event.object];
            return QString::fromStdString(variable.kind == Object::Kind::Result ? variable.function + "()"
                                                                                : variable.name);
        }
        return !isAccess(siteOf(index).kind) || event.fault == Fault::Wild
                   ? textOf(index)
                   : QString::fromStdString(nameCell(m_tableau.recording, m_tableau.flow.pass, event.object,
                                                     event.offset, siteOf(index).type.bytes));
    }

    [[nodiscard]] QString targetName() const { return nameOf(m_write.value()); }

    /// The step only begins a call, so what it writes is not the value of the expression.
    [[nodiscard]] bool passesArgument() const {
        return siteOf(m_write.value()).kind == SiteKind::Assign &&
               m_tableau.program.objects[eventAt(*m_write).object].function != statement().function;
    }

    /// Into the target, the operator of an update, and the expression.
    void split(QString text) {
        static const QRegularExpression ends("^(return |else )|;$");
        m_expression = text.remove(ends);
        if (!m_write || passesArgument()) {
            return;
        }
        const QString target = siteOf(*m_write).kind == SiteKind::Assign ? targetName() : textOf(*m_write);
        const QString name = "(?<![\\w.])" + QRegularExpression::escape(target);
        if (QRegularExpression("^(" + name + "(\\+\\+|--)|(\\+\\+|--)" + name + ")$").match(text).hasMatch()) {
            std::tie(m_target, m_update, m_expression) = std::tuple(target, text.contains("++") ? "+" : "-", "1");
            return;
        }
        const auto found = QRegularExpression(name + " ?([-+*/%&|^]|<<|>>)?=(?!=) ?").match(text);
        if (!found.hasMatch()) {
            return;
        }
        m_target = target;
        m_update = found.captured(1);
        qsizetype last = found.capturedEnd();
        for (int depth = 0; last < text.size() && depth >= 0 && (depth > 0 || text[last] != u','); ++last) {
            depth += QStringView(u"([{").contains(text[last]) ? 1 : QStringView(u")]}").contains(text[last]) ? -1 : 0;
        }
        m_expression = text.mid(found.capturedEnd(), last - found.capturedEnd());
        // "sum = sum + a * b" is an update too, unless something binds more loosely than its sum.
        const auto again = QRegularExpression(u'^' + name + " ?\\+ ?([^?<>=&|^]+)$").match(m_expression);
        if (m_update.isEmpty() && again.hasMatch()) {
            m_update = "+";
            m_expression = again.captured(1);
        }
    }

    /// Before the step. `lane` is a component of a vector, such as "x".
    [[nodiscard]] std::optional<Piece> variableValue(ObjectId id, const QString& lane) const {
        ValueType type = m_tableau.program.objects[id].element;
        std::vector<std::byte> bytes(type.bytes);
        const auto before = m_step.value == 0 ? std::nullopt : std::optional(StepIndex(m_step.value - 1));
        const auto writer = m_tableau.memory.overlay({id, 0, m_tableau.board.group, m_tableau.item}, bytes, before);
        const qsizetype number = lane.size() == 1 ? QString("xyzw").indexOf(lane) : lane.isEmpty() ? 0 : -1;
        if (!writer || type.shape != ValueType::Shape::Number || number < 0 || number >= type.lanes) {
            return std::nullopt;
        }
        type.lanes = lane.isEmpty() ? type.lanes : 1;
        return Piece{numberText(type, std::span(bytes).subspan(number * sizeOf(type.scalar))),
                     eventAt(*writer).carriesData ? Role::Read : Role::Text};
    }

    /// Loops often reuse a name, so it is the variable that was declared last before the statement.
    [[nodiscard]] std::optional<Piece> valueOfName(const QString& word) const {
        const std::string name = word.section(u'.', 0, 0).toStdString();
        const auto& objects = m_tableau.program.objects;
        std::optional<ObjectId> found;
        for (ObjectId id; id < objects.endKey(); ++id) {
            const Object& object = objects[id];
            if (object.name == name && object.space == Space::Private && object.extents.empty() &&
                object.function == statement().function && object.location <= statement().location &&
                (!found || objects[*found].location < object.location)) {
                found = id;
            }
        }
        return found ? variableValue(*found, word.section(u'.', 1)) : std::nullopt;
    }

    /// The load that is written at the start of a text.
    [[nodiscard]] std::optional<EventIndex> loadAt(const QString& text) const {
        std::optional<EventIndex> longest;
        for (const EventIndex load : m_loads) {
            const QString own = textOf(load);
            const auto inWord = [](QChar letter) { return letter.isLetterOrNumber() || letter == u'_'; };
            if (!own.isEmpty() && text.startsWith(own) &&
                (text.size() == own.size() || !inWord(own.back()) || !inWord(text[own.size()])) &&
                (!longest || own.size() > textOf(*longest).size())) {
                longest = load;
            }
        }
        return longest;
    }

    [[nodiscard]] std::vector<Piece> substitute(QString text, Form form) const {
        // A conversion, a name, a number, an operator, or any other letter.
        static const QRegularExpression token(
            R"(^(?:(\( ?(?:unsigned )?(?:u?char|u?short|u?int|u?long|half|float|double) ?\) ?|convert_\w+))"
            R"(|([A-Za-z_][\w.]*))"
            R"(|([\d.]+(?:e[-+]?\d+)?)[fFuUlL]?\b)"
            R"(| ?([<>=!]=|&&|\|\||<<|>>|[-+*/%?:<>&|^]) ?)"
            R"(|.))");
        const bool withValues = form == Form::WithValues;
        static const QRegularExpression noFraction("\\.0*$");
        std::vector<Piece> pieces;
        while (!text.isEmpty()) {
            if (const std::optional<EventIndex> load = form == Form::AsWritten ? std::nullopt : loadAt(text)) {
                pieces.push_back({withValues ? valueText(*load) : nameOf(*load),
                                  eventAt(*load).fault == Fault::None ? Role::Read : Role::Problem});
                text.remove(0, textOf(*load).size());
                continue;
            }
            const QRegularExpressionMatch match = token.match(text);
            text.remove(0, std::max<qsizetype>(match.capturedLength(), 1));
            Piece piece{match.captured()};
            if (withValues && match.hasCaptured(1)) {
                continue;
            }
            if (withValues && match.hasCaptured(2)) {
                piece = valueOfName(piece.words).value_or(Piece{macroValue(m_tableau.recording, piece.words)});
            } else if (withValues && match.hasCaptured(3)) {
                piece.words = match.captured(3).remove(noFraction);
            } else if (withValues && match.hasCaptured(4)) {
                piece.words.replace(match.captured(4), signOf(match.captured(4)));
            }
            pieces.push_back(piece);
            dropIdleBrackets(pieces, withValues);
        }
        const auto isBracket = [](const Piece& piece) { return piece.words == "(" || piece.words == ")"; };
        if (withValues && pieces.size() > 2 && isBracket(pieces.front()) && isBracket(pieces.back()) &&
            std::ranges::count_if(pieces, isBracket) == 2) {
            return {pieces.begin() + 1, pieces.end() - 1};
        }
        return pieces;
    }

    /// A cast that is left out may leave them around one value.
    static void dropIdleBrackets(std::vector<Piece>& pieces, bool withValues) {
        const std::size_t count = pieces.size();
        if (withValues && count >= 3 && pieces[count - 1].words == ")" && pieces[count - 3].words == "(" &&
            (count == 3 || !pieces[count - 4].words.back().isLetterOrNumber())) {
            pieces[count - 3] = pieces[count - 2];
            pieces.resize(count - 2);
        }
    }

    [[nodiscard]] QString originsText() const {
        const DataFlow& flow = m_tableau.flow;
        QStringList names;
        for (const Reading& read : flow.actions[m_step].readings) {
            if (const std::optional<ValueIndex> origin = m_tableau.board.origins[read.value];
                origin && m_tableau.isOfItem(read.event)) {
                const Storage& memory = flow.memories[flow.values[*origin].memory];
                names << QString::fromStdString(nameCell(m_tableau.recording, flow.pass, memory.object,
                                                         flow.values[*origin].index * memory.element.bytes,
                                                         memory.element.bytes));
            }
        }
        // A built-in such as read_imagef makes loads that the statement does not spell.
        for (const EventIndex load : m_loads) {
            if (siteOf(load).kind == SiteKind::Load && !siteOf(load).update &&
                statement().text.find(siteOf(load).text) == std::string::npos && !m_expression.contains(textOf(load))) {
                names << nameOf(load);
            }
        }
        names.removeDuplicates();
        return names.isEmpty()
                   ? QString()
                   : "from " + (names.size() <= 2 ? names.join(" and ") : names.front() + " … " + names.back());
    }

    const Tableau& m_tableau;
    StepIndex m_step;
    bool m_isActive = false;
    std::vector<EventIndex> m_loads;
    std::optional<EventIndex> m_write;
    std::optional<EventIndex> m_test;
    QString m_target;
    QString m_update;
    QString m_expression;
};

/// The updates that one statement makes in a loop, as one sum.
void joinTerms(const Tableau& tableau, StepIndex last, Spelling& spelt) {
    std::vector<StepIndex> steps;
    const auto isOwn = [&](const Access& write) { return tableau.isOfItem(write.event); };
    // A work-item's write mostly has the same place among those of each step.
    std::size_t place = 0;
    const auto targetOf = [&](StepIndex step) -> std::optional<std::pair<StorageIndex, std::int64_t>> {
        const std::vector<Access>& writes = tableau.flow.actions[step].writes;
        if (place >= writes.size() || !isOwn(writes[place])) {
            place = std::ranges::find_if(writes, isOwn) - writes.begin();
        }
        const Value* value = place < writes.size() ? &tableau.flow.values[writes[place].value] : nullptr;
        return value != nullptr ? std::optional(std::pair(value->memory, value->index)) : std::nullopt;
    };
    const auto target = targetOf(last);
    for (StepIndex step = tableau.firstOnShow; step <= last && target; ++step) {
        if (tableau.trace.steps[step].statement == tableau.trace.steps[last].statement && targetOf(step) == target) {
            steps.push_back(step);
        }
    }
    if (steps.size() < 2) {
        return;
    }
    const Execution earliest(tableau, steps.front());
    spelt.target = earliest.writtenTarget();
    spelt.code = earliest.writtenCode();
    spelt.origins = QString("%1 times").arg(steps.size());
    spelt.working = {earliest.oldValue()};
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index + 1 < mostTerms || index + 1 == steps.size()) {
            Execution(tableau, steps[index]).addTerm(spelt.working);
        } else if (index + 1 == mostTerms) {
            spelt.working.insert(spelt.working.end(), {spelt.working[1], {"…"}});
        }
    }
}

} // namespace

std::optional<Spelling> spell(const Tableau& tableau) {
    std::optional<Spelling> spelt;
    for (std::uint32_t step = tableau.endOnShow.value; step-- > tableau.firstOnShow.value;) {
        const Execution execution(tableau, StepIndex(step));
        if (execution.isActive() && (!spelt || execution.handlesData())) {
            spelt = execution.spelling();
        }
        if (execution.handlesData()) {
            if (execution.updates()) {
                joinTerms(tableau, StepIndex(step), *spelt);
            }
            break;
        }
    }
    return spelt;
}

} // namespace lanescope::diagram::grid
