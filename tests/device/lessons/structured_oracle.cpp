#include "tests/device/lessons/structured_oracle.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <queue>
#include <sstream>

namespace lanescope::oracle {
namespace {

/// The trials' values are so small that doubles hold every result exactly.
struct Matrix {
    int rows = 0;
    int columns = 0;
    std::vector<double> cells;

    [[nodiscard]] bool has(int row, int column) const {
        return row >= 0 && row < rows && column >= 0 && column < columns;
    }
    /// Zero beyond the edges.
    [[nodiscard]] double at(int row, int column) const { return has(row, column) ? cells[row * columns + column] : 0; }
    [[nodiscard]] double nearest(int row, int column) const {
        return at(std::clamp(row, 0, rows - 1), std::clamp(column, 0, columns - 1));
    }
};

Matrix tabulated(int rows, int columns, const std::function<double(int, int)>& cell) {
    Matrix matrix{rows, columns, {}};
    for (int index = 0; index < rows * columns; ++index) {
        matrix.cells.push_back(cell(index / columns, index % columns));
    }
    return matrix;
}

double sumOver(int first, int last, const std::function<double(int)>& term) {
    double sum = 0;
    for (int index = first; index <= last; ++index) {
        sum += term(index);
    }
    return sum;
}

int countIn(const Trial& trial, const std::string& name) {
    return static_cast<int>(trial.number(name));
}

Matrix generatedMatrix(int rows, int columns, std::uint64_t seed, ValueRange range) {
    const GeneratedInput input{.size = static_cast<std::size_t>(rows) * columns, .seed = seed};
    const Array values = loadInput(input, {.generated = range});
    return tabulated(rows, columns, [&](int row, int column) { return values[row * columns + column].toDouble(); });
}

Matrix repeatedMatrix(int rows, int columns, const std::string& text) {
    std::istringstream stream(text);
    const std::vector<double> once{std::istream_iterator<double>(stream), std::istream_iterator<double>()};
    return tabulated(rows, columns, [&](int row, int column) { return once[(row * columns + column) % once.size()]; });
}

Matrix productOf(const Matrix& left, const Matrix& right) {
    return tabulated(left.rows, right.columns, [&](int row, int column) {
        return sumOver(0, left.columns - 1, [&](int k) { return left.at(row, k) * right.at(k, column); });
    });
}

Matrix timesB(const Trial& trial, const Matrix& left) {
    const bool isExercise = trial.lesson.starts_with("exercise/");
    return productOf(left, generatedMatrix(left.columns, countIn(trial, "N"), isExercise ? 7 : 2,
                                           isExercise ? ValueRange{-9, 9} : ValueRange{1, 7}));
}

Matrix timesVector(const Trial& trial, const Matrix& left) {
    return productOf(left, repeatedMatrix(left.columns, 1, trial.parameters.at("vector")));
}

Matrix transposed(const Trial& /*trial*/, const Matrix& input) {
    return tabulated(input.columns, input.rows, [&](int y, int x) { return input.at(x, y); });
}

Matrix windowSums(const Trial& trial, const Matrix& input) {
    const int radius = countIn(trial, "radius");
    return tabulated(1, input.columns, [&](int, int x) {
        return sumOver(x - radius, x + radius, [&](int i) { return input.at(0, i); });
    });
}

Matrix convolved(const Trial& trial, const Matrix& input) {
    const int radius = countIn(trial, "radius");
    const int width = 2 * radius + 1;
    const Matrix mask = trial.parameters.contains("weights")
                            ? repeatedMatrix(width, width, trial.parameters.at("weights"))
                            : generatedMatrix(width, width, trial.number("mask_seed"), {-5, 5});
    return tabulated(input.rows, input.columns, [&](int y, int x) {
        return sumOver(0, width * width - 1,
                       [&](int k) { return mask.cells[k] * input.at(y - radius + k / width, x - radius + k % width); });
    });
}

Matrix relaxed(const Trial& trial, const Matrix& input) {
    Matrix plate = input;
    for (int sweep = 0; sweep < countIn(trial, "sweeps"); ++sweep) {
        plate = tabulated(plate.rows, plate.columns, [&](int y, int x) {
            return plate.has(y - 1, x - 1) && plate.has(y + 1, x + 1)
                       ? (plate.at(y - 1, x) + plate.at(y + 1, x) + plate.at(y, x - 1) + plate.at(y, x + 1)) / 4
                       : plate.at(y, x);
        });
    }
    return plate;
}

Matrix blurred(const Trial& trial, const Matrix& input) {
    const int radius = countIn(trial, "radius");
    return tabulated(input.rows, input.columns, [&](int y, int x) {
        const double sum = sumOver(y - radius, y + radius, [&](int row) {
            return sumOver(x - radius, x + radius, [&](int column) { return input.nearest(row, column); });
        });
        return std::floor(sum / ((2 * radius + 1) * (2 * radius + 1)));
    });
}

Matrix enlarged(const Trial& trial, const Matrix& input) {
    const int zoom = countIn(trial, "zoom");
    const auto pixel = [&](double row, double column) {
        const auto read = trial.is("addressing", "clamp") ? &Matrix::at : &Matrix::nearest;
        return (input.*read)(static_cast<int>(std::floor(row)), static_cast<int>(std::floor(column)));
    };
    return tabulated(zoom * input.rows, zoom * input.columns, [&](int y, int x) {
        const double v = (y + 0.5) / zoom - 0.5;
        const double u = (x + 0.5) / zoom - 0.5;
        const auto along = [&](double row) { return std::lerp(pixel(row, u), pixel(row, u + 1), u - std::floor(u)); };
        return trial.is("filter", "nearest") ? pixel(v + 0.5, u + 0.5)
                                             : std::lerp(along(v), along(v + 1), v - std::floor(v));
    });
}

Matrix equalised(const Trial& /*trial*/, const Matrix& input) {
    std::vector<double> ordered = input.cells;
    std::ranges::sort(ordered);
    return tabulated(input.rows, input.columns, [&](int y, int x) {
        const auto rank = std::ranges::upper_bound(ordered, input.at(y, x)) - ordered.begin();
        return std::floor(255 * static_cast<double>(rank) / static_cast<double>(ordered.size()));
    });
}

Matrix softened(const Trial& /*trial*/, const Matrix& input) {
    return tabulated(input.rows, input.columns, [&](int y, int x) {
        return 1 / sumOver(0, input.columns - 1, [&](int k) { return std::exp(input.at(y, k) - input.at(y, x)); });
    });
}

Matrix pickedThreeWays(const Trial& trial, const Matrix& input) {
    const std::array strides{1, countIn(trial, "stride"), 4};
    return tabulated(3, input.columns / std::ranges::max(strides),
                     [&](int way, int index) { return input.at(0, index * strides.at(way)); });
}

Matrix levelsOf(const Trial& trial, const Matrix& edges) {
    const std::size_t start = trial.number("start");
    std::vector<std::vector<std::size_t>> neighbours(start + 1);
    for (std::size_t end = 0; end < edges.cells.size(); ++end) {
        const auto vertex = static_cast<std::size_t>(edges.cells[end]);
        neighbours.resize(std::max(neighbours.size(), vertex + 1));
        neighbours[vertex].push_back(static_cast<std::size_t>(edges.cells[end ^ 1U]));
    }
    std::vector<double> levels(neighbours.size(), -1);
    levels[start] = 0;
    for (std::queue<std::size_t> waiting({start}); !waiting.empty(); waiting.pop()) {
        for (const std::size_t neighbour : neighbours[waiting.front()]) {
            if (levels[neighbour] < 0) {
                levels[neighbour] = levels[waiting.front()] + 1;
                waiting.push(neighbour);
            }
        }
    }
    return {1, static_cast<int>(levels.size()), levels};
}

struct Task {
    /// What the ids of its lessons begin with.
    std::vector<std::string> lessons;
    Matrix (*solve)(const Trial&, const Matrix&);
    /// Where it is not the trial's.
    std::optional<ScalarType> type;
};

const Task* taskOf(const Trial& trial) {
    static const std::vector<Task> tasks{
        {{"matrix/", "pitfall/tile-reuse", "pitfall/partial-tile", "exercise/tiled-product"}, timesB},
        {{"transpose/", "exercise/transpose"}, transposed},
        {{"stencil/1d"}, windowSums},
        {{"stencil/2d", "stencil/tiled", "pitfall/missing-halo", "exercise/convolution"}, convolved},
        {{"stencil/jacobi", "pitfall/in-place-stencil"}, relaxed},
        {{"image/blur"}, blurred, ScalarType::UChar},
        {{"image/sampler"}, enlarged, ScalarType::Float},
        {{"image/equalise"}, equalised, ScalarType::UChar},
        {{"sparse/"}, timesVector},
        {{"graph/"}, levelsOf},
        {{"reduce/softmax"}, softened, ScalarType::Float},
        {{"basics/coalescing"}, pickedThreeWays}};
    const auto task = std::ranges::find_if(tasks, [&](const Task& each) {
        return std::ranges::any_of(each.lessons, [&](const std::string& id) { return trial.lesson.starts_with(id); });
    });
    return task == tasks.end() ? nullptr : &*task;
}

} // namespace

bool isStructured(const Trial& trial) {
    return taskOf(trial) != nullptr;
}

Scalars expectedOfStructured(const Trial& trial, const Scalars& input) {
    const Task& task = *taskOf(trial);
    const int length = static_cast<int>(input.size());
    const int columns = trial.parameters.contains("columns") ? countIn(trial, "columns") : length;
    const Matrix matrix = tabulated(columns == length ? 1 : length / columns, columns,
                                    [&](int row, int column) { return input[row * columns + column].toDouble(); });
    const ScalarType type = task.type.value_or(trial.type());
    Scalars expected;
    for (const double cell : task.solve(trial, matrix).cells) {
        expected.push_back(isFloating(type) ? Scalar::fromDouble(type, cell)
                                            : Scalar::fromInteger(type, static_cast<std::int64_t>(cell)));
    }
    return expected;
}

} // namespace lanescope::oracle
