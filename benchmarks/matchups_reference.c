/* Exact values for one game of Match-Ups, by backward induction over every position, from play 100 down.
   It shares nothing with the solver. matchups_reference.py builds and drives it, and defines BENCH as 3 or 4.

   Input:  25 pairs "your change, the bot's change", one for each pair of slots; then any number of
           positions "played, your score, the bot's score, your 5 waits, the bot's 5 waits".
   Output: for each position, in any order, "its number, its value". */

#include <stdio.h>
#include <stdlib.h>

enum { LOW = -13, SPAN = 23, FIRST = 3, LAST = 19, CELLS = SPAN * SPAN, PLAYS = 100, EMPTY = 25 };
enum { FROM = FIRST * SPAN + FIRST, TO = LAST * SPAN + LAST + 1, MOST = 32000 };
enum { CODES = 26 * 26 * 26 * (BENCH == 4 ? 26 : 1) };

/* A bench is the last BENCH plays in base 26, the oldest on top: a pair of slots, or EMPTY for a draw. */
static int number[CODES], code[MOST], benches, step[25], size[MOST], next[MOST][25], shift[MOST][25];
static float ending[CELLS]; /* 1 or 0 where the scores end the game, and -1 elsewhere. */

static int bench(int c) {
    if (!number[c]) { code[benches] = c; number[c] = ++benches; }
    return number[c] - 1;
}

static void list_benches(void) {
    bench(CODES - 1);
    for (int b = 0; b < benches; b++) {
        int yours = 0, bots = 0, n = 0;
        size[b] = 5;
        for (int c = code[b], k = 0; k < BENCH; k++, c /= 26)
            if (c % 26 != EMPTY) { yours |= 1 << c % 26 / 5; bots |= 1 << c % 26 % 5; size[b]--; }
        for (int pair = 0; pair < 25; pair++)
            if (!(yours >> pair / 5 & 1) && !(bots >> pair % 5 & 1)) {
                next[b][n] = bench(code[b] * 26 % CODES + (step[pair] ? pair : EMPTY));
                shift[b][n++] = step[pair];
            }
    }
}

static inline float low(float a, float b) { return a < b ? a : b; }
static inline float high(float a, float b) { return a > b ? a : b; }

static double simplex(int n, const float **cell, int s) {
    double t[6][6];
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) t[i][j] = cell[i * n + j][s] + 1.0;
        t[i][n] = 1; t[n][i] = -1;
    }
    t[n][n] = 0;
    for (int pivots = 0; pivots < 1000; pivots++) {
        int p = -1, q = 0;
        for (int j = 1; j < n; j++) if (t[n][j] < t[n][q]) q = j;
        if (t[n][q] > -1e-9) return 1 / t[n][n] - 1;
        for (int i = 0; i < n; i++)
            if (t[i][q] > 1e-10 && (p < 0 || t[i][n] * t[p][q] < t[p][n] * t[i][q])) p = i;
        if (p < 0) return 1 / t[n][n] - 1; /* The gain that is left is a rounding error. */
        double inverse = 1 / t[p][q];
        t[p][q] = 1;
        for (int j = 0; j <= n; j++) t[p][j] *= inverse;
        for (int i = 0; i <= n; i++)
            if (i != p) {
                double factor = t[i][q];
                t[i][q] = 0;
                for (int j = 0; j <= n; j++) t[i][j] -= factor * t[p][j];
            }
    }
    fputs("the simplex method went round in a circle\n", stderr);
    exit(1);
}

/* The values of one bench at all scores, from the values one play later. */
static void back_up(int b, const float *later, float *restrict out) {
    const float *cell[25];
    int n = size[b];
    for (int k = 0; k < n * n; k++) cell[k] = later + next[b][k] * CELLS + shift[b][k];
    if (n == 1)
        for (int s = FROM; s < TO; s++) out[s] = cell[0][s];
    else if (n == 2)
        for (int s = FROM; s < TO; s++) {
            float w = cell[0][s], x = cell[1][s], y = cell[2][s], z = cell[3][s], spread = (w - x) + (z - y);
            float floor = high(low(w, x), low(y, z)), ceiling = low(high(w, y), high(x, z));
            out[s] = low(high(x + (w - x) * (z - x) / (spread ? spread : 1), floor), ceiling);
        }
    else {
        float floor[CELLS], ceiling[CELLS], row[CELLS], column[CELLS];
        for (int s = FROM; s < TO; s++) floor[s] = 0, ceiling[s] = 1;
        for (int i = 0; i < n; i++) {
            for (int s = FROM; s < TO; s++) row[s] = 1, column[s] = 0;
            for (int j = 0; j < n; j++)
                for (int s = FROM; s < TO; s++)
                    row[s] = low(row[s], cell[i * n + j][s]), column[s] = high(column[s], cell[j * n + i][s]);
            for (int s = FROM; s < TO; s++)
                floor[s] = high(floor[s], row[s]), ceiling[s] = low(ceiling[s], column[s]);
        }
        for (int s = FROM; s < TO; s++)
            out[s] = ending[s] >= 0 || ceiling[s] - floor[s] < 2e-7
                ? floor[s] : low(high(simplex(n, cell, s), floor[s]), ceiling[s]);
    }
    for (int s = FROM; s < TO; s++) out[s] = ending[s] < 0 ? out[s] : ending[s];
}

int main(void) {
    static int played[1 << 20], place[1 << 20];
    int asked = 0, yours, bots;
    for (int pair = 0; pair < 25 && scanf("%d %d", &yours, &bots) == 2; pair++) step[pair] = yours * SPAN + bots;
    list_benches();
    while (asked < 1 << 20 && scanf("%d %d %d", &played[asked], &yours, &bots) == 3) {
        int pair[5] = {0}, used[5] = {0}, c = 0, wait;
        for (int k = 0; k < 10 && scanf("%d", &wait) == 1; k++) used[wait] = 1, pair[wait] += k < 5 ? k * 5 : k - 5;
        for (wait = 1; wait <= BENCH; wait++) c = c * 26 + (used[wait] ? pair[wait] : EMPTY);
        place[asked++] = bench(c) * CELLS + (yours - LOW) * SPAN + bots - LOW;
    }
    for (int s = 0; s < CELLS; s++) {
        yours = s / SPAN + LOW, bots = s % SPAN + LOW;
        ending[s] = yours >= 7 || bots <= -11 ? 1 : bots >= 7 || yours <= -11 ? 0 : -1;
    }
    float *now = malloc(sizeof(float) * benches * CELLS), *later = malloc(sizeof(float) * benches * CELLS);
    for (int k = 0; k < benches * CELLS; k++) now[k] = later[k] = ending[k % CELLS] < 0 ? 0.5 : ending[k % CELLS];
    for (int play = PLAYS; play >= 0; play--) {
        if (play < PLAYS) {
            float *spare = later;
            later = now, now = spare;
            for (int b = 0; b < benches; b++) back_up(b, later, now + b * CELLS);
        }
        for (int k = 0; k < asked; k++) if (played[k] == play) printf("%d %.7f\n", k, now[place[k]]);
    }
}
