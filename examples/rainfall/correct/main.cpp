// Correct, though its prompt, spacing, capitals and decimals all differ from the solution's.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

int main(int argc, char *argv[]) {
    ifstream file;
    if (argc > 1) {
        file.open(argv[1]);
        if (!file) {
            cout << "Cannot open " << argv[1] << "." << endl;
            return 1;
        }
    }
    istream &in = argc > 1 ? file : cin;

    vector<double> rain;
    string line;
    while (true) {
        if (argc == 1) cout << "Enter the rainfall (or done)> ";
        if (!getline(in, line) || line == "done") break;
        istringstream words(line);
        double mm;
        string rest;
        if (!(words >> mm) || words >> rest || mm < 0) {
            cout << "INVALID READING!" << endl;
        } else {
            rain.push_back(mm);
        }
    }
    if (rain.empty()) {
        cout << "No readings." << endl;
        return 0;
    }

    ofstream chart("chart.txt");
    double sum = 0;
    size_t wettest = 0;
    for (size_t i = 0; i < rain.size(); i++) {
        sum += rain[i];
        if (rain[i] > rain[wettest]) wettest = i;
        chart << i + 1 << " | " << string(int(rain[i] + 0.5), '#') << endl;
    }
    cout << fixed << setprecision(1) << endl;
    cout << "Days        : " << rain.size() << endl;
    cout << "Average     : " << sum / rain.size() << "mm" << endl;
    cout << "Wettest Day : " << wettest + 1 << endl;
}
