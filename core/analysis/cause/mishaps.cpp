#include "core/analysis/cause/mishaps.h"

#include "core/analysis/inquiry/account.h"
#include "core/analysis/phrases.h"
#include "core/base/ascii.h"
#include "core/data/element.h"
#include "core/recording/shape/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

/// Holds every 64-bit integer.
using Exact = long double;

Exact exactly(Scalar value) {
    return isFloating(value.type) ? value.toDouble()
           : isSigned(value.type) ? static_cast<Exact>(value.toInteger())
                                  : static_cast<Exact>(value.bits);
}

/// One lane of an operation that went wrong.
struct Mishap {
    EventPlace place;
    const Site* site = nullptr;
    std::vector<Scalar> operands;
    Scalar result;
    std::string operation;

    [[nodiscard]] bool isConversion() const { return operation == "=" || operation == "cast"; }
    [[nodiscard]] bool isSpecial() const { return !std::isfinite(result.toDouble()); }

    /// For an operation on integers, or a conversion.
    [[nodiscard]] Exact trueValue() const {
        const Exact left = exactly(operands.front());
        const Exact right = exactly(operands.back());
        constexpr Exact longestShift = 256;
        return operation == "+"    ? left + right
               : operation == "-"  ? left - right
               : operation == "*"  ? left * right
               : operation == "/"  ? left / right
               : operation == "<<" ? std::ldexp(left, static_cast<int>(std::clamp(right, Exact{0}, longestShift)))
                                   : left;
    }

    [[nodiscard]] bool dropsFraction() const { return std::abs(trueValue() - exactly(result)) < 1; }

    /// "2 + 3", "rsqrt(0)"
    [[nodiscard]] std::string spelled() const {
        std::vector<std::string> values;
        std::ranges::transform(operands, std::back_inserter(values), &Scalar::toString);
        return isConversion()                     ? values.front()
               : isAsciiLetter(operation.front()) ? fmt::format("{}({})", operation, fmt::join(values, ", "))
                                                  : fmt::format("{}", fmt::join(values, " " + operation + " "));
    }
};

/// An atomic logs the cell before and after, and the operand is what lies between them.
std::optional<Mishap> mishapOfAtomic(const FlowGraph& graph, EventPlace place) {
    const Site& site = graph.siteAt(place);
    const bool adds = site.atomic == AtomicOperation::Add;
    if ((!adds && site.atomic != AtomicOperation::Subtract) || isFloating(site.type.scalar)) {
        return std::nullopt;
    }
    const Trace& trace = graph.traceOf(place.pass);
    const Scalar before = Scalar::fromBytes(site.type.scalar, trace.valueOf(graph.eventAt(place), site).data());
    const Scalar after = Scalar::fromBytes(site.type.scalar, trace.writtenBy(graph.eventAt(place), site).data());
    const std::uint64_t bits = adds ? after.bits - before.bits : before.bits - after.bits;
    const Scalar operand = Scalar::fromBytes(site.type.scalar, std::as_bytes(std::span(&bits, 1)).data());
    Mishap mishap{place, &site, {before, operand}, after, adds ? "+" : "-"};
    return mishap.trueValue() != exactly(after) ? std::optional(std::move(mishap)) : std::nullopt;
}

std::optional<Mishap> mishapAt(const FlowGraph& graph, EventPlace place) {
    const Site& site = graph.siteAt(place);
    if (site.kind == SiteKind::Atomic) {
        return mishapOfAtomic(graph, place);
    }
    if (site.kind != SiteKind::Mishap) {
        return std::nullopt;
    }
    const Trace& trace = graph.traceOf(place.pass);
    const auto laneOf = [&](EventPlace of, std::size_t lane) {
        const ValueType& type = graph.siteAt(of).type;
        const std::size_t offset = std::min<std::size_t>(lane, type.lanes - 1) * sizeOf(type.scalar);
        return Scalar::fromBytes(type.scalar, trace.valueOf(graph.eventAt(of), graph.siteAt(of)).data() + offset);
    };
    for (std::size_t lane = 0; lane < site.type.lanes; ++lane) {
        Mishap mishap{place, &site, {}, laneOf(place, lane), site.operation};
        for (const EventIndex operand : trace.valueSourcesOf(graph.eventAt(place))) {
            mishap.operands.push_back(laneOf({place.pass, operand}, lane));
        }
        if (!mishap.operands.empty() &&
            (isFloating(site.type.scalar) ? mishap.isSpecial() : mishap.trueValue() != exactly(mishap.result))) {
            return mishap;
        }
    }
    return std::nullopt;
}

/// `int x = get_global_id(0) - 1` wraps twice, and comes out right.
bool isUndone(const Mishap& mishap, const Trail& trail) {
    const Scalar from = mishap.operands.front();
    if (mishap.isConversion()) {
        const Exact span = std::ldexp(Exact{1}, static_cast<int>(8 * sizeOf(from.type)));
        return !isSigned(from.type) && exactly(mishap.result) == exactly(from) - span;
    }
    const ValueType& taken = trail.graph().siteAt(trail.takerOf(mishap.place)).type;
    return !isSigned(mishap.result.type) && !mishap.dropsFraction() && isSigned(taken.scalar) &&
           !isFloating(taken.scalar) && sizeOf(taken.scalar) <= sizeOf(mishap.result.type);
}

/// Whether its statement goes on to make a floating-point value of it.
bool goesIntoFloating(const Mishap& mishap, const Trail& trail) {
    const Source own = trail.graph().eventAt(mishap.place).site;
    return std::ranges::any_of(trail.program().sites, [&](const Site& site) {
        return site.statement == mishap.site->statement && isFloating(site.type.scalar) &&
               std::ranges::count(site.valueSources, own) > 0;
    });
}

/// Hashes wrap, indices are divided, and a cast says that the loss is known.
bool isOftenMeant(const Mishap& mishap, const Trail& trail) {
    if (mishap.isConversion()) {
        return mishap.site->operation == "cast" && (mishap.dropsFraction() || !isFloating(mishap.operands[0].type));
    }
    if (mishap.dropsFraction()) {
        return !goesIntoFloating(mishap, trail);
    }
    // No hash is made with atomics.
    return !isSigned(mishap.result.type) && sizeOf(mishap.result.type) >= sizeof(std::uint32_t) &&
           mishap.site->kind != SiteKind::Atomic;
}

using MishapsBySite = std::map<SiteId, std::vector<Mishap>>;

MishapsBySite mishapsBehind(const Trail& trail) {
    MishapsBySite bySite;
    for (const EventPlace place : trail.withAddresses()) {
        const std::optional<Mishap> mishap = mishapAt(trail.graph(), place);
        if (!mishap || isUndone(*mishap, trail)) {
            continue;
        }
        if (!isOftenMeant(*mishap, trail) || std::ranges::binary_search(trail.flow().events, place)) {
            bySite[trail.graph().eventAt(place).site].push_back(*mishap);
        }
    }
    return bySite;
}

enum class Guilt : std::uint8_t { None, Likely, Proven };

Guilt guiltOf(const std::vector<Mishap>& mishaps, const Trail& trail, const WrongValues& compared,
              bool sparesRightValues) {
    const Exact got = exactly(compared.got()[compared.firstWrong()]);
    const Exact error = exactly(compared.wanted()[compared.firstWrong()]) - got;
    const Mishap& last = mishaps.back();
    Exact lost = 0;
    for (const Mishap& mishap : mishaps) {
        lost += mishap.isSpecial() ? 0 : mishap.trueValue() - exactly(mishap.result);
    }
    const bool isWhole = !isFloating(compared.got().type());
    if (lost != 0 && std::abs(error - lost) <= (isWhole ? 0.5 : std::abs(lost) / 256)) {
        return Guilt::Proven;
    }
    // What the last operation lost is all that it can explain, unless the true value was to be clamped.
    const bool isLast = exactly(last.result) == got && trail.takerOf(last.place) == trail.write();
    if (isLast && mishaps.size() == 1 && last.dropsFraction() && (last.isConversion() || got != 0)) {
        return Guilt::None;
    }
    // As 5 / 9 does, to all that it multiplies.
    const bool leavesZero =
        last.site->operation == "/" && last.result.bits == 0 && std::ranges::none_of(last.site->text, isAsciiLetter);
    if (!isOftenMeant(last, trail) || leavesZero) {
        return sparesRightValues || !compared.hasRightValues() ? Guilt::Likely : Guilt::None;
    }
    return sparesRightValues && !last.dropsFraction() && trail.graph().eventAt(trail.takerOf(last.place)).carriesData
               ? Guilt::Likely
               : Guilt::None;
}

/// "a + b on line 4 overflows: 2 + 3 gives 1 in int"
std::string describeMishap(const Mishap& mishap, const Trail& trail) {
    const Site& site = *mishap.site;
    const std::string what =
        site.kind == SiteKind::Atomic ? fmt::format("{} to {}", site.operation, site.text) : site.text;
    const std::string where = fmt::format("{} on {}", what, trail.lineOf(mishap.place));
    const std::string_view type = nameOf(mishap.result.type);
    if (mishap.isSpecial()) {
        return fmt::format("{} makes {}: {} gives {} in {}", where,
                           std::isnan(mishap.result.toDouble()) ? "a NaN" : "an infinity", mishap.spelled(),
                           mishap.result.toString(), type);
    }
    const char* verb = mishap.dropsFraction()         ? "drops a fraction"
                       : isSigned(mishap.result.type) ? "overflows"
                                                      : "wraps";
    return fmt::format("{} {}: {} {} {} in {}", where, verb, mishap.spelled(),
                       mishap.isConversion() ? "becomes" : "gives", mishap.result.toString(), type);
}

std::string remedyFor(const Mishap& mishap) {
    if (mishap.isSpecial()) {
        return "Keep the operands where the operation is defined and fits its type: test for the case, add a small "
               "constant, or subtract the largest value first.";
    }
    if (mishap.dropsFraction()) {
        return mishap.isConversion() ? "Keep the value in a floating type, or round it before it is converted."
                                     : "Make an operand floating before the division, as in 1.0f / 9.";
    }
    if (mishap.isConversion()) {
        return fmt::format("Keep the value in a type wider than {}, or clamp it first.", nameOf(mishap.result.type));
    }
    if (mishap.site->kind == SiteKind::Atomic) {
        return "Add up in a wider type, with atom_add on a long, or in several cells that each take a part.";
    }
    return mishap.trueValue() < 0 && !isSigned(mishap.result.type)
               ? "Convert the operands to a signed type first, or use abs_diff."
               : "Convert an operand to a wider type before the operation, and not the result after it.";
}

Finding findingOf(const Mishap& mishap, const Trail& trail, std::string message, std::size_t count) {
    return {.kind = mishap.isSpecial()       ? FindingKind::NotFinite
                    : mishap.dropsFraction() ? FindingKind::LostFraction
                                             : FindingKind::Overflow,
            .message = std::move(message),
            .remedy = remedyFor(mishap),
            .locations = {locationOf(trail.program(), trail.graph().eventAt(mishap.place).site)},
            .buffer = trail.recording().plan.buffers[trail.cell().buffer].name,
            .count = count,
            .pass = mishap.place.pass,
            .witnesses = {trail.witnessOf(mishap.place)}};
}

template <class Test>
std::optional<std::size_t> firstNewValue(const Array& before, const Array& after, Test test) {
    return visitType(after.type(), [&]<class Element>(Element) -> std::optional<std::size_t> {
        if constexpr (isFloatingElement<Element>) {
            const auto values = after.as<Element>();
            for (std::size_t index = 0; index < values.size(); ++index) {
                if (test(static_cast<double>(values[index])) && (before.empty() || before[index] != after[index])) {
                    return index;
                }
            }
        }
        return std::nullopt;
    });
}

template <class Test>
std::optional<BufferCell> firstNewCell(const Recording& recording, Test test) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        const PassRecord& record = recording.passes[pass];
        for (const BufferIndex buffer : buffersOf(recording.plan.passes[pass])) {
            if (const auto index = firstNewValue(record.before[buffer].values, record.after[buffer].values, test)) {
                return BufferCell{buffer, *index, PassIndex(pass.value + 1)};
            }
        }
    }
    return std::nullopt;
}

bool isNotFinite(double value) {
    return !std::isfinite(value);
}

} // namespace

std::optional<Finding> blameArithmetic(const Trail& wrong, const std::vector<Trail>& right,
                                       const WrongValues& compared) {
    std::map<SiteId, std::size_t> timesBehindRight;
    for (const Trail& trail : right) {
        for (const auto& [site, mishaps] : mishapsBehind(trail)) {
            ++timesBehindRight[site];
        }
    }
    const MishapsBySite bySite = mishapsBehind(wrong);
    const std::vector<Mishap>* blamed = nullptr;
    Guilt gravest = Guilt::None;
    for (const auto& [site, mishaps] : bySite) {
        // A vector is followed as one value, so a right lane may share its operation with a wrong one.
        const bool isVector = mishaps.front().site->type.lanes > 1;
        const bool isBehindRight = timesBehindRight[site] > 0 && (!isVector || isOftenMeant(mishaps.front(), wrong));
        const Guilt guilt = guiltOf(mishaps, wrong, compared, !right.empty() && !isBehindRight);
        if (guilt > gravest ||
            (guilt == gravest && blamed != nullptr && mishaps.front().place < blamed->front().place)) {
            blamed = &mishaps;
            gravest = guilt;
        }
    }
    if (blamed == nullptr) {
        return std::nullopt;
    }
    return findingOf(blamed->front(), wrong,
                     fmt::format("{}, {} {}.", compared.describeFirst(),
                                 gravest == Guilt::Proven ? "because" : "and on its way",
                                 describeMishap(blamed->front(), wrong)),
                     blamed->size());
}

bool hasSpecialValue(const Array& values) {
    return firstNewValue({}, values, isNotFinite).has_value();
}

std::vector<BufferCell> firstSpecialCells(const Recording& recording) {
    std::vector<BufferCell> cells;
    for (const auto cell : {firstNewCell(recording, isNotFinite),
                            firstNewCell(recording, [](double value) { return std::isnan(value); })}) {
        if (cell && std::ranges::count(cells, *cell) == 0) {
            cells.push_back(*cell);
        }
    }
    return cells;
}

std::optional<Finding> blameSpecialValue(const Trail& trail) {
    std::vector<Mishap> special;
    for (const EventPlace place : trail.flow().events) {
        if (const auto mishap = mishapAt(trail.graph(), place); mishap && mishap->isSpecial()) {
            special.push_back(*mishap);
        }
    }
    if (special.empty()) {
        return std::nullopt;
    }
    const auto isNan = [](const Mishap& mishap) { return std::isnan(mishap.result.toDouble()); };
    const auto nan = std::ranges::find_if(special, isNan);
    const Mishap& first = special.front();
    const BufferCell cell = trail.cell();
    const Scalar value =
        trail.recording().passes[PassIndex(cell.before.value - 1)].after[cell.buffer].values[cell.index];
    Finding finding =
        findingOf(first, trail,
                  fmt::format("{} is {}, because {}.", nameCell(trail.recording(), cell.buffer, cell.index),
                              std::isnan(value.toDouble()) ? "NaN" : "infinite", describeMishap(first, trail)),
                  1);
    if (nan != special.end() && !isNan(first)) {
        finding.message += fmt::format(" Then {} on {} gives NaN.", nan->spelled(), trail.lineOf(nan->place));
        addLocation(finding, locationOf(trail.program(), trail.graph().eventAt(nan->place).site));
    }
    return finding;
}

Clue clueOf(const Finding& finding) {
    return {Clue::Kind::Arithmetic, finding.message, finding.locations, finding.pass, finding.witnesses.front()};
}

} // namespace lanescope
