#include "app/commands/command_line.h"

#include "app/commands/capture.h"
#include "app/commands/commands.h"
#include "app/commands/deck.h"
#include "app/commands/export.h"
#include "app/commands/failure.h"
#include "app/commands/grade.h"
#include "app/commands/terminal.h"
#include "app/commands/web/site.h"
#include "core/base/error.h"
#include "core/capture/selection.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <sstream>

namespace lanescope {
namespace {

constexpr auto helpFooter =
    R"(Without a command, the window opens.
TARGET is a lesson's or lecture's id, or a .toml, .cl, .cu, .sim or .lanescope file.
Exit status: 0 fine; 1 findings or a wrong result; 2 bad usage, input or source;
3 the device failed or lacks what the kernel needs; 4 nothing was found, but not everything was checked.)";

/// The grammar of the command line, and what one call of the program said in it.
class CommandLine {
public:
    CommandLine() {
        m_app.set_version_flag("--version", "lanescope " LANESCOPE_VERSION);
        m_app.footer(helpFooter);
        m_app.require_subcommand(0, 1);
        m_app.option_defaults()->take_last();

        addHostOptions(addCommand("devices", "List the OpenCL devices",
                                  [this] { return devicesCommand(m_options.host, format()); }));
        addCommand("list", "List the lessons", [this] { return listCommand(format()); });

        auto& run = addCommand("run", "Run a target, verify its result and report findings", [this] {
            return rehearses() ? rehearseCommand(m_options, format()) : runCommand(m_options, m_outputs, format());
        });
        addRunOptions(run)->required();
        addPath(run, "--save", m_outputs.recording, "Save the recording as a .lanescope file");
        addPath(run, "-o,--output", m_outputs.result, "Write the result to a .csv, .npy or .png file");

        auto& check = addCommand("check", "Check every work-group of every pass", [this] {
            return rehearses() ? rehearseCommand(m_options, format()) : checkCommand(m_options, format());
        });
        addRunOptions(check)->required();
        addClaimsOptions(addCommand("claims", "Test that lessons make the points that they claim",
                                    [this] { return claimsCommand(m_claimants, m_options, format()); }));
        addExportCommand();
        addSiteCommand();

        auto& bench = addCommand("bench", "Time targets, and verify their results",
                                 [this] { return benchCommand(m_options, m_bench, format()); });
        addBenchOptions(bench);

        addGradeOptions(addCommand("grade", "Judge answers to an exercise, and write a CSV table",
                                   [this] { return gradeCommand(m_grade, m_options, format()); }));

        addCaptureOptions(addCommand("capture", "Run a host program, and write what it launches as an experiment",
                                     [this] { return captureCommand(m_capture, m_options.device, format()); }));

        addRunOptions(m_app);
        m_app.add_flag("--json", m_json)->group("");
        m_app.add_flag_callback("--serve", serveDevices)->group("");
    }

    int run(int argc, char** argv, const WindowOpener& openWindow) {
        // A host program's words are kept from the parser, which would read some of them as lists.
        if (argc > 1 && argv[1] == std::string_view("capture")) {
            char** end = argv + argc;
            char** separator = std::find(argv, end, std::string_view("--"));
            m_capture.command.assign(std::min(separator + 1, end), end);
            argc = static_cast<int>(separator - argv);
        }
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream answer;
            const int status = m_app.exit(request, answer);
            print(answer.str());
            return status;
        } catch (const CLI::ExtrasError&) {
            throw InputError(describeExtras() + " See lanescope --help.");
        } catch (const CLI::ParseError& error) {
            throw InputError(std::string(error.what()) + ". See lanescope --help.");
        }
        if (!m_command) {
            if (m_json) {
                throw InputError("--json needs a command. See lanescope --help.");
            }
            if (isLecture(m_options.target)) {
                requireOnlyDevice(m_options);
            }
            return openWindow(m_options);
        }
        if (m_app.count("TARGET") > 0) {
            throw InputError("The command comes first, as in: lanescope run reduce/sequential.");
        }
        std::optional<Connection> connection;
        if (!m_options.host.destination.empty()) {
            connection.emplace(m_options.host);
        }
        return static_cast<int>(m_command());
    }

private:
    [[nodiscard]] Format format() const { return m_json ? Format::Json : Format::Tables; }

    [[nodiscard]] bool rehearses() const {
        return m_outputs.recording.empty() && m_outputs.result.empty() && isLecture(m_options.target);
    }

    [[nodiscard]] std::string describeExtras() const {
        const std::string& first = m_options.target;
        if (m_app.get_subcommands().empty() && !first.empty() && first.find_first_of("/.") == std::string::npos) {
            return fmt::format("There is no command {}.", quoteText(first));
        }
        const std::vector<std::string> extras = m_app.remaining(true);
        const bool continuesValues = m_options.values && !extras.empty() && isNumberCell(extras.front());
        return fmt::format("Not expected: {}.{}", fmt::join(extras, " "),
                           continuesValues ? R"( Put the values in quotes, as in --values "3 1 4".)" : "");
    }

    CLI::App& addCommand(const std::string& name, const std::string& summary,
                         const std::function<ExitStatus()>& command) {
        auto& parser = *m_app.add_subcommand(name, summary);
        parser.add_flag("--json", m_json, "Print one JSON object, and nothing else, on standard output");
        parser.callback([this, command] { m_command = command; });
        return parser;
    }

    void addExportCommand() {
        auto& parser =
            addCommand("export", "Save a web page, the figure, slides, a worksheet, an animation or the chart",
                       [this] { return exportCommand(m_options, m_export, format()); });
        addRunOptions(parser)->required();
        addPath(parser, "-o,--output", m_export.file,
                "A .html page, a .png or .svg figure, .pdf slides, a .gif, or .csv times");
        parser.get_option("-o")->required();
        parser.add_option("--step", m_export.step, "Only this step, counted through all passes; 0 is the start")
            ->type_name("K");
        parser.add_option("--steps", m_export.steps, "Only these steps, counted likewise: 3-10, 3-")
            ->type_name("RANGE")
            ->excludes("--step");
        parser.add_option("--overlay", m_export.overlay, "none, warps, banks, sectors or atomics")->type_name("NAME");
        parser.add_option("--compare", m_export.compared, "Set this beside the target, on the same input")
            ->type_name("TARGET");
        parser.add_option("--compare-device", m_export.comparedDevice, "Run the second side on this device")
            ->type_name("D");
        parser.add_flag("--predict", m_export.predict, "Put a slide that asks for each step before it");
        parser.add_flag("--worksheet", m_export.worksheet, "Save figures with blanks to fill in");
        parser.add_flag("--key", m_export.key, "Save the same worksheet with its answers");
        parser
            .add_option("--picture", m_export.picture, "Time running down, or memory as it is; by default, what suits")
            ->check(CLI::IsMember({"rows", "grid"}));
        parser.add_flag("--unfold", m_export.unfold, "Step through every loop and routine, and take none whole");
        parser.add_flag("--chart", m_export.chart, "Save the chart of device times as .png, .pdf or .csv");
    }

    void addSiteCommand() {
        auto& parser = addCommand("site", "Write web pages with an index, for a course",
                                  [this] { return siteCommand(m_options, m_site, format()); });
        parser.add_option("TARGET", m_site.targets, "Without any, all lectures and lessons")->type_name("")->take_all();
        addPath(parser, "-o,--output", m_site.folder, "Where to write index.html and the pages");
        parser.get_option("--output")->type_name("FOLDER")->required();
        parser.add_option("--title", m_site.title, "The heading of the index");
        parser.add_option("--device", m_options.device, "The device's index or type, or part of its name")
            ->type_name("D");
        addHostOptions(parser);
    }

    static void addPath(CLI::App& parser, const std::string& name, std::filesystem::path& path,
                        const std::string& help) {
        parser
            .add_option_function<std::string>(
                name, [&path](const std::string& text) { path = text; }, help)
            ->type_name("FILE");
    }

    void addHostOptions(CLI::App& parser) {
        // An empty name, as from a variable that is not set, must not mean this computer.
        const auto takeDestination = [this](const std::string& name) {
            requirePlainDestination(name);
            m_options.host.destination = name;
        };
        CLI::Option* host =
            parser.add_option_function<std::string>("--host", takeDestination, "Use that computer's devices, by ssh")
                ->type_name("DESTINATION");
        parser.add_option("--launcher", m_options.host.launcher, "Start Lanescope there through this, such as srun")
            ->type_name("COMMAND")
            ->needs(host);
    }

    void addClaimsOptions(CLI::App& parser) {
        parser.add_option("TARGET", m_claimants, "Lessons' ids or files; by default, every lesson")
            ->type_name("")
            ->take_all();
        parser.add_option("--device", m_options.device, "The device's index or type, or part of its name")
            ->type_name("D");
        addHostOptions(parser);
    }

    void addGradeOptions(CLI::App& parser) {
        parser.add_option("EXERCISE", m_grade.exercise, "An exercise's id or file")->required();
        parser.add_option("SUBMISSIONS", m_grade.submissions,
                          "A folder or one .cl or .cu file; without it, the starter and the solution are tried");
        parser.add_option("--device", m_options.device, "The device's index or type, or part of its name")
            ->type_name("D");
        addHostOptions(parser);
        addPath(parser, "-o,--output", m_grade.output, "Write the table to a .csv file");
        addPath(parser, "--gradescope", m_grade.gradescope, "Grade one student, and also write Gradescope's results");
        addPath(parser, "--pages", m_grade.pages, "Write there a web page of each student's smallest failing case");
        parser.get_option("--pages")->type_name("FOLDER");
        parser.add_option("--points", m_grade.points, "What a right answer gets; by default the exercise's, or 100")
            ->type_name("N");
        parser.add_option("--time-limit", m_grade.seconds, "Seconds for each submission, 60 by default")
            ->check(CLI::Range(0.001, 86400.0));
    }

    void addCaptureOptions(CLI::App& parser) {
        addPath(parser, "-o,--output", m_capture.folder, "Where to write experiment.toml and its files");
        parser.get_option("--output")->type_name("FOLDER")->required();
        parser.add_option("--kernel", "Capture only this kernel; may be repeated")
            ->type_name("NAME")
            ->take_all()
            ->delimiter(',')
            ->each([this](const std::string& name) { m_capture.kernels.push_back(name); });
        parser.add_option("--launches", m_capture.launches, "Capture only these, counted from 1: 3, 3-10, 3-")
            ->type_name("RANGE");
        parser.add_option("--device", m_options.device, "What the program gets if it asks for a GPU and there is none")
            ->type_name("D");
        parser.add_flag("--no-replay", m_capture.skipsReplay, "Do not run the experiment once it is written");
        parser.add_option("--timeout", m_capture.timeoutSeconds, "Stop the program after this many seconds")
            ->type_name("SECONDS")
            ->check(CLI::PositiveNumber.description(""));
        parser.footer(
            "The program and its arguments follow --, as in: lanescope capture -o run -- ./homework 64\n"
            "CUDA sources are built first: lanescope capture -o run -- main.cu more.cu -I include -DN=4 64\n"
            "A capture holds at most " +
            std::to_string(mostCapturedLaunches) + " launches and " + std::to_string(mostCapturedBytes >> 30) +
            " GiB.\nThe exit status is the program's, or 2 if that is 0 and the experiment cannot be written.");
    }

    /// Gives the target's option.
    CLI::Option* addRunOptions(CLI::App& parser) {
        // Through a function, because CLI11 would take `--values ""` for an option left out.
        const auto add = [&](const char* name, const char* kind, auto& value, const char* help) {
            return parser
                .add_option_function<std::string>(
                    name, [&value](const std::string& text) { value = text; }, help)
                ->type_name(kind);
        };
        add("--device", "D", m_options.device, "The device's index or type, or part of its name");
        addHostOptions(parser);
        parser.add_option("--input", "Read the input, or that buffer, from text, CSV, .npy or an image")
            ->type_name("[BUFFER=]FILE")
            ->take_all()
            ->each([this](const std::string& text) { m_options.addInput(text); });
        parser.add_option("--expect", "The result, or that buffer, should equal a data file or another kernel's")
            ->type_name("[BUFFER=]FILE")
            ->take_all()
            ->each([this](const std::string& text) { m_options.addExpectation(text); });
        add("--column", "C", m_options.column, "The file's column, by name or by position from 1; grey, rgb or rgba");
        add("--values", "NUMBERS", m_options.values, "The input itself: \"3 1 4\"");
        add("--size", "N", m_options.size, "Generate this many values: 1000, 1e6, 2^20")
            ->each([this](const std::string& size) { m_bench.sizes.push_back(size); });
        add("--pattern", "P", m_options.pattern, "random, ramp, ones, sparse or alternating");
        add("--seed", "S", m_options.seed, "The seed of the pattern");
        add("--schedule", "S", m_options.schedule,
            "The order to run in: device, lockstep, groups-ascending, groups-descending, items-ascending or "
            "items-descending");
        parser.add_flag("--cuda", m_options.lessonsInCuda, "Take a lesson in CUDA");
        parser.add_option("--set", "Set a parameter, such as type, op or group_size")
            ->type_name("NAME=VALUE")
            ->take_all()
            ->each([this](const std::string& assignment) { m_options.assignments.push_back(assignment); });
        return add("TARGET", "", m_options.target, "A lesson's id or a file");
    }

    void addBenchOptions(CLI::App& parser) {
        parser.remove_option(addRunOptions(parser));
        parser.remove_option(parser.get_option("--expect"));
        parser.remove_option(parser.get_option("--schedule"));
        parser.get_option("--size")->description("Generate this many values; may be repeated")->take_all();
        parser.add_option("TARGET", m_bench.targets, "Lessons' ids or files")->type_name("")->take_all();
        parser.add_flag("--charts", m_bench.forCharts, "Measure all that the charts show, of every lesson by default");
        parser.add_option("-o,--output", m_bench.output, "Save the measurements, for the charts on any computer")
            ->type_name("FILE.json");
    }

    CLI::App m_app{"Watch parallel algorithms run on OpenCL.", "lanescope"};
    RunOptions m_options;
    RunOutputs m_outputs;
    std::vector<std::string> m_claimants;
    ExportOptions m_export;
    SiteOptions m_site;
    GradeOptions m_grade;
    BenchOptions m_bench;
    CaptureOptions m_capture;
    bool m_json = false;
    std::function<ExitStatus()> m_command;
};

} // namespace

int runCommandLine(int argc, char** argv, const WindowOpener& openWindow) {
    // Past `ulimit -f`, a write then fails as on a full disk. A captured program would inherit SIG_IGN.
    std::signal(SIGXFSZ, [](int) {});
    try {
        const int status = CommandLine().run(argc, argv, openWindow);
        finishPrinting();
        return status;
    } catch (const std::exception& error) {
        // Looked for here, since a command line that does not parse must get its answer in JSON too.
        char** ownEnd = std::find(argv, argv + argc, std::string_view("--"));
        const bool wantsJson = std::find(argv, ownEnd, std::string_view("--json")) != ownEnd;
        return static_cast<int>(reportFailure(error, wantsJson ? Format::Json : Format::Tables));
    }
}

} // namespace lanescope
