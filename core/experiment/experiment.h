#pragma once

#include "core/data/input.h"
#include "core/experiment/origin.h"
#include "core/program/device_info.h"
#include "core/program/plan.h"
#include "core/program/signature.h"
#include "core/program/verdict.h"

namespace lanescope {

namespace spec {
struct Definition;
struct Simulation;
} // namespace spec

namespace bare {
struct Guess;
} // namespace bare

/// Something the user may set. The window builds a control from it.
struct Parameter {
    enum class Kind : std::uint8_t { Choice, Integer, Number, Text };

    std::string name;
    std::string label;
    Kind kind = Kind::Choice;
    /// A plan may fit it to the input or the device instead; Plan::words has the value that was used.
    std::string defaultValue;
    /// All there is for a Choice; suggestions for the other kinds.
    std::vector<std::string> choices;
};

/// What the window or a command has opened. A recording has nothing but its id, origin and title.
struct Experiment {
    /// A lesson's id, or the path it was opened from.
    std::string id;
    Origin origin = Origin::Experiment;
    std::string title;
    /// The heading it stands under in the catalogue: "Reduction".
    std::string family;
    /// Markdown.
    std::string explanation;
    std::filesystem::path folder;
    /// Their text is what runs, so changing it here runs an edited kernel.
    std::vector<SourceFile> sources;
    std::vector<Parameter> parameters;
    /// Absent if the experiment takes no input from the user.
    std::optional<Input> defaultInput;
    /// For a pitfall, the id of its fixed twin, and the other way round.
    std::string twin;
    /// It is the faulty one of two twins.
    bool isPitfall = false;

    /// Absent for a bare kernel or a .sim file until the user sets up its launch: theirs follows the kernel's
    /// signature.
    std::shared_ptr<const spec::Definition> definition;
    /// What a .sim file says, while there is no definition.
    std::shared_ptr<const spec::Simulation> simulation;
    /// For a bare kernel, the launch that trial runs have led to. Without it, the launch follows from the source alone.
    std::shared_ptr<const bare::Guess> guess;

    [[nodiscard]] bool proposesLaunch() const { return origin == Origin::BareKernel && !definition; }
};

/// The settings or the input are past a limit of this experiment.
class LimitError : public InputError {
public:
    LimitError(const std::string& message, std::string lesson) : InputError(message), m_lesson(std::move(lesson)) {}

    /// The id of a lesson without the limit, or empty.
    [[nodiscard]] const std::string& lesson() const { return m_lesson; }

private:
    std::string m_lesson;
};

/// What a buffer should hold in the end: the numbers of a data file, or what another kernel leaves there.
struct Expectation {
    /// A data file or a source. Empty for a kernel of the program itself.
    std::filesystem::path file;
    /// The column of a data file, or the kernel's name. Empty if there is no need to choose.
    std::string part;

    [[nodiscard]] bool isKernel() const { return file.empty() || originOf(file.string()) == Origin::BareKernel; }
    bool operator==(const Expectation&) const = default;
};

/// The user's choices. What is left out takes the experiment's default.
struct Settings {
    std::map<std::string, std::string> parameters;
    std::optional<Input> input;
    /// Contents for other buffers, by name.
    std::map<std::string, Input> buffers;
    /// By the name of the buffer. No name stands for the result, and takes the place of the experiment's reference.
    std::map<std::string, Expectation> expected;
    std::optional<Schedule> schedule = {};

    bool operator==(const Settings&) const = default;
};

// All of these throw InputError.

/// The built-in lessons, in teaching order.
std::vector<Experiment> catalogue();

/// Opens a lesson by its id, or a file. A recording's contents are not read here.
Experiment openExperiment(const std::string& target);

/// Whether it stays in bounds, converges and ends on every input that it accepts, and so may run without guards. Only
/// a lesson of the catalogue does, just as it is shipped, and only if it is no pitfall.
bool isKnownSafe(const Experiment& experiment, const Settings& settings);

/// The experiment's parameters. Those of a bare .cl file depend on its kernels, and on which one is chosen.
std::vector<Parameter> parametersOf(const Experiment& experiment, const Settings& settings,
                                    const std::vector<KernelSignature>& kernels);

/// The program before the input is known. What runs is Plan::source, which may have other options and kernels.
ProgramSource programOf(const Experiment& experiment, const Settings& settings, const DeviceInfo& device);

using SignatureReader = std::function<std::vector<KernelSignature>(const ProgramSource&)>;

/// What a run of some passes leaves.
struct PlanOutcome {
    Table<BufferIndex, Array> buffers;
    /// The first finding, if there is one.
    std::string fault;
    /// The kernels stayed in bounds and ended.
    bool isContained = true;
};

/// Needed only by experiments with `setup` or `read`, whose plan depends on what its first passes do.
using PlanRunner = std::function<PlanOutcome(const Plan&)>;

/// Loads the input and works out every buffer and launch. Throws DeviceError if the device is too small for them.
/// It reads the signatures again if parameters that are fitted to the input change the program.
Plan makePlan(const Experiment& experiment, const Settings& settings, const SignatureReader& signaturesOf,
              const DeviceInfo& device, const PlanRunner& runner = {});

/// The length at which to time an experiment, where `usual` suits a few operations for each value. It is less by a
/// power of four if the experiment says that its `operations` grow faster.
std::size_t lengthToTime(const Experiment& experiment, const Settings& settings, const DeviceInfo& device,
                         std::size_t usual);

} // namespace lanescope
