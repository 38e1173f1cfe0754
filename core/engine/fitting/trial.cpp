#include "core/engine/fitting/trial.h"
#include "core/engine/coverage.h"

#include "core/experiment/bare/proposal.h"
#include "core/recording/event_reader.h"
#include "core/recording/unreached.h"

#include <algorithm>
#include <utility>

namespace lanescope::bare {
namespace {

using logformat::Fault;

constexpr int mostGrowths = 3;
constexpr std::size_t trialIterations = std::size_t{1} << 19;

std::size_t elementsUpTo(std::size_t end, const Object& object) {
    const std::size_t bytes = std::max(object.element.bytes, 1U);
    return (end + bytes - 1) / bytes;
}

Extent globalIdOf(const Guess& guess, std::size_t group, std::size_t item) {
    Extent id{};
    for (std::uint32_t dimension = 0; dimension < (guess.isFlat ? 1 : guess.axes.size()); ++dimension) {
        const std::size_t size = guess.axes[dimension].group;
        const std::size_t groups = guess.valueOf(Quantity{Quantity::Kind::Groups, dimension});
        id.at(dimension) = group % groups * size + item % size;
        group /= groups;
        item /= size;
    }
    return id;
}

/// What the logs of one run show.
class LogSurvey {
public:
    LogSurvey(const ProgramMap& program, const PassOutcome& outcome, const Guess& guess)
        : m_program(program), m_runners(program.sites.size()), m_latestRunner(program.sites.size()),
          m_ends(program.sites.size()) {
        const LogLayout layout(program, logformat::Level::Trace);
        for (const GroupLog& log : outcome.logs) {
            words += log.words.size();
            m_lastOfEarlierGroups = m_item;
            std::size_t start = 0;
            for (std::size_t item = 0; item < guess.groupSize(); ++item) {
                EventReader reader(layout, log.words, start);
                m_isSurplus = guess.isSurplus(globalIdOf(guess, log.group.value, item));
                m_touchesBuffer = false;
                readItem(reader);
                if (log.group.value * guess.groupSize() + item + 1 == guess.itemCount()) {
                    m_endsIdle = m_isSurplus && !m_touchesBuffer;
                }
                start = static_cast<std::size_t>(reader.position() - log.words.data()) + 1;
            }
        }
    }

    /// How many elements of a pointer argument the kernel asked for, short of `most`.
    [[nodiscard]] std::size_t reachOf(std::uint32_t argument, std::size_t most) const {
        std::size_t reach = 0;
        forEachEnd(argument, [&](StatementId, std::size_t end) { reach = end <= most ? std::max(reach, end) : reach; });
        return reach;
    }

    [[nodiscard]] std::size_t reachWithinExtents(std::uint32_t argument) const {
        const auto found = m_reachesWithinExtents.find(argument);
        return found != m_reachesWithinExtents.end() ? found->second : 0;
    }

    template <class Visit>
    void forEachEnd(std::uint32_t argument, Visit visit) const {
        for (SiteId site; site < m_program.sites.endKey(); ++site) {
            for (const auto& [id, end] : m_ends[site.value]) {
                if (const Object& object = m_program.objects[id];
                    object.kind == Object::Kind::Argument && object.parameter == argument) {
                    visit(m_program.sites[site].statement, elementsUpTo(end, object));
                }
            }
        }
    }

    void fillIn(Trial& trial) const {
        bool missesFar = false;
        for (SiteId site; site < m_program.sites.endKey(); ++site) {
            int& runners = trial.runners[m_program.sites[site].statement];
            runners = std::max(runners, std::min(m_runners[site.value], 2));
            for (const auto& [id, end] : m_ends[site.value]) {
                const Object& object = m_program.objects[id];
                trial.writes =
                    trial.writes || (object.space == Space::Global && m_program.sites[site].kind != SiteKind::Load);
                if (object.space == Space::Local && object.bytes > 0) {
                    noteOverrun(end, object.bytes, trial.lacksHalo, missesFar);
                }
            }
        }
        trial.lacksHalo = (trial.lacksHalo || m_rowMissesNear) && !missesFar && !m_rowMissesFar;
        trial.rounds = m_rounds;
        trial.crowded = m_crowded;
        trial.endsIdle = m_endsIdle;
    }

    std::size_t words = 0;

private:
    static void noteOverrun(std::size_t end, std::size_t length, bool& isNear, bool& isFar) {
        isNear = isNear || isNearMiss(end, length);
        isFar = isFar || (end > length && !isNearMiss(end, length));
    }

    void readItem(EventReader& reader) {
        ++m_item;
        // The loops that the work-item is in, outermost first, with their rounds. An outer loop ends at a later site.
        std::vector<std::pair<SiteId, int>> loops;
        while (reader.next()) {
            const RawEvent event = reader.event();
            const Site& site = m_program.sites[event.site()];
            if (const std::size_t latest = std::exchange(m_latestRunner[event.site().value], m_item);
                latest != m_item) {
                ++m_runners[event.site().value];
                if (latest > m_lastOfEarlierGroups) {
                    m_crowded.insert(site.statement);
                }
            }
            if (isAccess(site.kind)) {
                noteAccess(event, site);
            } else if (site.kind == SiteKind::BadIndex && event.wide() >= 0) {
                noteOverrun(static_cast<std::size_t>(event.wide()) + 1, site.extent, m_rowMissesNear, m_rowMissesFar);
            } else if (site.kind == SiteKind::Iterate && site.loop) {
                while (!loops.empty() && loops.back().first < event.site()) {
                    loops.pop_back();
                }
                if (loops.empty() || loops.back().first != event.site()) {
                    loops.emplace_back(event.site(), 0);
                }
                if (const int round = ++loops.back().second; round <= 2) {
                    m_rounds[*site.loop] = std::max(m_rounds[*site.loop], round);
                }
            }
        }
    }

    void noteAccess(RawEvent event, const Site& site) {
        const ObjectId object = event.header().object();
        const bool hasPlace = event.fault() == Fault::None || event.fault() == Fault::OutOfBounds;
        if (!hasPlace || event.offset() < 0 || object.value >= m_program.memoryObjects) {
            return;
        }
        // An index that wrapped around is no more a reach than a negative one.
        if (const std::size_t end = static_cast<std::size_t>(event.offset()) + site.type.bytes; end < (1U << 31)) {
            std::size_t& furthest = m_ends[event.site().value][object];
            furthest = std::max(furthest, end);
            const Object& memory = m_program.objects[object];
            m_touchesBuffer = m_touchesBuffer || memory.space == Space::Global;
            if (memory.kind == Object::Kind::Argument && !m_isSurplus) {
                std::size_t& reach = m_reachesWithinExtents[memory.parameter];
                reach = std::max(reach, elementsUpTo(end, memory));
            }
        }
    }

    const ProgramMap& m_program;
    std::size_t m_item = 0;
    std::size_t m_lastOfEarlierGroups = 0;
    std::set<StatementId> m_crowded;
    // Of the work-item that is being read.
    bool m_isSurplus = false;
    bool m_touchesBuffer = false;

    bool m_endsIdle = false;
    std::map<std::uint32_t, std::size_t> m_reachesWithinExtents;
    // By site.
    std::vector<int> m_runners;
    std::vector<std::size_t> m_latestRunner;
    std::vector<std::map<ObjectId, std::size_t>> m_ends;
    std::map<LoopId, int> m_rounds;
    bool m_rowMissesNear = false;
    bool m_rowMissesFar = false;
};

void countCoverage(const ProgramMap& program, Trial& trial) {
    for (const StatementId statement : visibleStatements(program)) {
        ++(trial.runners[statement] > 0 ? trial.reached : trial.missing);
    }
    // A barrier that is missing at the end of a loop shows only in the second round.
    std::set<LoopId> meeting;
    for (const Site& site : program.sites) {
        if (const auto& loops = program.statements[site.statement].loops; site.kind == SiteKind::Barrier) {
            meeting.insert(loops.begin(), loops.end());
        }
    }
    for (const LoopId loop : meeting) {
        ++(trial.rounds[loop] > 1 ? trial.reached : trial.missing);
    }
}

void countFindings(const ProgramMap& program, const std::vector<Finding>& findings, Trial& trial) {
    for (const Finding& finding : findings) {
        trial.faults += 1 + finding.consequences.size();
        trial.mayLackItems = trial.mayLackItems || finding.kind != FindingKind::Race;
        trial.severity += static_cast<double>(finding.count) / static_cast<double>(trial.guess.itemCount());
        trial.lacksReturn = trial.lacksReturn || finding.kind == FindingKind::MissingReturn;
        trial.parties.emplace_back();
        for (const Witness& witness : finding.witnesses) {
            trial.parties.back().insert(program.sites[witness.site].statement);
            trial.faulty.insert(program.sites[witness.site].statement);
            const bool isOfPlace = finding.kind == FindingKind::Race || finding.kind == FindingKind::OutOfBounds;
            if (isOfPlace && witness.object.value < program.memoryObjects) {
                const Object& object = program.objects[witness.object];
                trial.lacksBarrier =
                    trial.lacksBarrier || (finding.kind == FindingKind::Race && object.space == Space::Local &&
                                           trial.parties.back().size() > 1);
                trial.trouble.memories.insert(object.kind == Object::Kind::Argument ? std::optional(object.parameter)
                                                                                    : std::nullopt);
            } else {
                trial.trouble.hasOtherFaults = true;
            }
        }
    }
}

/// An overrun of a length that the kernel was told is a fault, though the trial had room for it.
void settleLength(const LogSurvey& survey, std::uint32_t argument, bool isLocal, std::size_t room, Trial& trial) {
    MemoryGuess& memory = trial.guess.memories[argument];
    const std::size_t reach = survey.reachOf(argument, room);
    memory.length = lengthFor(trial.guess, memory, reach);
    if (const std::size_t length = trial.guess.valueOf(memory.length); reach > length) {
        trial.lacksHalo = trial.lacksHalo || (isLocal && isNearMiss(reach, length));
        memory.keepsLength = true;
        trial.overruns = true;
        trial.overrunsWithinExtents = trial.overrunsWithinExtents || survey.reachWithinExtents(argument) > length;
        ++trial.faults;
        trial.trouble.memories.insert(argument);
        trial.severity += static_cast<double>(reach - length) / static_cast<double>(trial.guess.itemCount());
        survey.forEachEnd(argument, [&](StatementId statement, std::size_t end) {
            if (end > length) {
                trial.faulty.insert(statement);
                trial.parties.push_back({statement});
            }
        });
    }
}

} // namespace

TrialRunner::TrialRunner(Runner& runner, const RunRequest& request, const std::vector<KernelSignature>& kernels)
    : m_runner(runner), m_experiment(request.experiment), m_device(request.device), m_kernels(kernels),
      m_kernel(chosenKernel(request.settings, kernels)) {
    for (const spec::Variable& parameter : fileParameters({})) {
        if (request.settings.parameters.contains(parameter.name)) {
            m_settings.parameters[parameter.name] = request.settings.parameters.at(parameter.name);
        }
    }
}

std::size_t TrialRunner::mostRoom(const Guess& guess, std::uint32_t argument) const {
    const KernelParameter& parameter = m_kernel.parameters[argument];
    const std::size_t bytes = std::max(parameter.type.bytes, 1U);
    if (parameter.kind != KernelParameter::Kind::Local) {
        return std::clamp<std::size_t>(4 * longestGuess / std::max<std::size_t>(bytes, 4), 1,
                                       guess.memories.at(argument).strayIndex.value_or(SIZE_MAX));
    }
    constexpr std::uint64_t forTracing = 64;
    const auto sharers = std::ranges::count(m_kernel.parameters, parameter.kind, &KernelParameter::kind);
    const std::uint64_t taken = std::min(m_kernel.declaredLocalBytes + forTracing, m_device.localMemoryBytes);
    return std::max<std::size_t>((m_device.localMemoryBytes - taken) / static_cast<std::size_t>(sharers) / bytes, 1);
}

TrialRunner::Rooms TrialRunner::firstRooms(const Guess& guess) const {
    constexpr std::size_t leastRoom = 256;
    Rooms rooms;
    for (const auto& [argument, memory] : guess.memories) {
        rooms[argument] = std::min(2 * guess.valueOf(memory.length) + leastRoom, mostRoom(guess, argument));
    }
    return rooms;
}

Plan TrialRunner::planFor(Guess guess, const Rooms& rooms) {
    guess.largeGroup = 0;
    for (auto& [argument, memory] : guess.memories) {
        memory.length = {.times = 0, .extra = rooms.at(argument)};
    }
    m_experiment.guess = std::make_shared<const Guess>(std::move(guess));
    return makePlan(
        m_experiment, m_settings, [this](const ProgramSource&) { return m_kernels; }, m_device);
}

Trial TrialRunner::run(const Guess& guess) {
    Trial trial{.guess = guess};
    Rooms rooms = firstRooms(guess);
    // An iteration of a loop with a barrier counts once for each work-item of the group.
    const std::size_t barrierRounds = std::clamp<std::size_t>(16384 / guess.groupSize(), 32, 128);
    const std::size_t iterations = std::max(trialIterations / guess.itemCount(), barrierRounds * guess.groupSize());
    for (int growths = 0;; ++growths) {
        RunOutcome outcome;
        try {
            const Plan plan = planFor(guess, rooms);
            const Coverage coverage = lineageCoverage(plan).value_or(pictureCoverage(plan, OtherGroups::CheckFirst));
            std::tie(outcome, m_program) = m_runner.tryOut(plan, coverage, iterations);
        } catch (const CannotGuard&) {
            throw;
        } catch (const InputError&) {
            return {.guess = guess, .failed = true, .trouble = {.hasOtherFaults = true}};
        } catch (const DeviceError&) {
            return {.guess = guess, .failed = true, .trouble = {.hasOtherFaults = true}};
        }
        const PassOutcome& pass = outcome.passes.front();
        const LogSurvey survey(program(), pass, guess);
        const std::size_t groups = guess.itemCount() / guess.groupSize();
        trial.words +=
            pass.ranAway ? 3 * trialIterations : survey.words * groups / std::max<std::size_t>(pass.logs.size(), 1);
        bool hasGrown = false;
        for (auto& [argument, room] : rooms) {
            const std::size_t reach = survey.reachOf(argument, mostRoom(guess, argument));
            if (reach > room && growths < mostGrowths) {
                room = std::min(2 * reach, mostRoom(guess, argument));
                hasGrown = true;
            }
        }
        if (!hasGrown) {
            survey.fillIn(trial);
            countCoverage(program(), trial);
            countFindings(program(), outcome.findings, trial);
            trial.spins = pass.ranAway && !trial.trouble.memories.empty();
            for (const auto& [argument, room] : rooms) {
                settleLength(survey, argument, m_kernel.parameters[argument].kind == KernelParameter::Kind::Local, room,
                             trial);
            }
            return trial;
        }
    }
}

} // namespace lanescope::bare
