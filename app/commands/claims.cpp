#include "core/exercise/claims.h"
#include "app/commands/commands.h"
#include "app/commands/json.h"
#include "app/commands/terminal.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

struct TestedClaim : ClaimOutcome {
    std::string target;
};

void printClaimsJson(const std::vector<TestedClaim>& claims, const DeviceInfo& device) {
    auto list = Json::array();
    for (const TestedClaim& claim : claims) {
        list.push_back(
            {{"target", claim.target}, {"text", claim.text}, {"holds", claim.holds}, {"evidence", claim.evidence}});
    }
    printJson({{"device", device.name}, {"claims", std::move(list)}});
}

void printClaimsTable(const std::vector<TestedClaim>& claims, const DeviceInfo& device) {
    std::vector<TableRow> rows;
    for (const TestedClaim& claim : claims) {
        rows.push_back({claim.target, claim.holds ? "holds" : "FAILS", claim.text});
        if (!claim.holds) {
            rows.push_back({"", "", "It needs " + claim.evidence + "."});
        }
    }
    printTable(rows);
    print(fmt::format("\n{} of {} hold on {}.\n", std::ranges::count(claims, true, &TestedClaim::holds), claims.size(),
                      device.name));
}

} // namespace

ExitStatus claimsCommand(const std::vector<std::string>& targets, const RunOptions& options, Format format) {
    std::vector<Experiment> experiments = targets.empty() ? catalogue() : std::vector<Experiment>();
    std::ranges::transform(targets, std::back_inserter(experiments), openExperiment);
    Engine engine;
    const DeviceInfo chosen = deviceOf(options, engine);
    std::vector<TestedClaim> claims;
    for (const Experiment& experiment : experiments) {
        std::vector<ClaimOutcome> outcomes = testClaims(engine, experiment, chosen, ProgressLine().supervision());
        if (outcomes.empty() && !targets.empty()) {
            throw InputError(experiment.id + " has no [[claim]] to test.");
        }
        for (ClaimOutcome& outcome : outcomes) {
            claims.push_back({std::move(outcome), experiment.id});
        }
    }
    (format == Format::Json ? printClaimsJson : printClaimsTable)(claims, chosen);
    return std::ranges::all_of(claims, &TestedClaim::holds) ? ExitStatus::Fine : ExitStatus::Faulty;
}

} // namespace lanescope
