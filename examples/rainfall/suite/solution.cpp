// The instructor's solution, with which every submission is compared.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

static std::vector<double> readDays(FILE *source) {
    std::vector<double> days;
    char line[256];
    while (true) {
        if (source == stdin) printf("Day %zu: ", days.size() + 1);
        if (!fgets(line, sizeof line, source) || strncmp(line, "done", 4) == 0) return days;
        double reading;
        char extra;
        if (sscanf(line, "%lf %c", &reading, &extra) == 1 && reading >= 0) {
            days.push_back(reading);
        } else {
            puts("Invalid reading");
        }
    }
}

static void printSummary(const std::vector<double> &days) {
    double total = 0;
    size_t wettest = 0;
    for (size_t day = 0; day < days.size(); day++) {
        total += days[day];
        if (days[day] > days[wettest]) wettest = day;
    }
    printf("Days: %zu\n", days.size());
    printf("Average: %.3f mm\n", total / days.size());
    printf("Wettest day: %zu\n", wettest + 1);
}

static void writeChart(const std::vector<double> &days) {
    FILE *chart = fopen("chart.txt", "w");
    if (!chart) return;
    for (size_t day = 0; day < days.size(); day++) {
        fprintf(chart, "%2zu |", day + 1);
        for (long mm = 0; mm < std::lround(days[day]); mm++) fputc('#', chart);
        fputc('\n', chart);
    }
    fclose(chart);
}

int main(int argc, char **argv) {
    FILE *source = argc > 1 ? fopen(argv[1], "r") : stdin;
    if (!source) {
        fprintf(stderr, "Cannot open %s\n", argv[1]);
        return 1;
    }
    std::vector<double> days = readDays(source);
    if (days.empty()) {
        puts("No readings");
        return 0;
    }
    printSummary(days);
    writeChart(days);
}
