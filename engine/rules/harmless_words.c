/* The words that show the text around them to be harmless. */
#include "engine/rules/vocabulary.h"

#include <stddef.h>

const struct rf_sign_list rf_harmless_words[] = {
    {RF_SIGN_CLASS,
     "exception error warning manager service handler controller factory provider listener monitor "
     "impl context config client server request response thread pool stream buffer queue system "
     "view activity adapter builder helper util utils filter processor executor scheduler "
     "dispatcher resolver repository connection transport registry loader parser token algorithm "
     "task event policy state"},
    {RF_SIGN_PACKAGE, "com org net io java javax android sun scala kotlin"},
    {RF_SIGN_EPONYM,
     "ackermann adleman aho amdahl ampère archimedes arrhenius avogadro banach bayes bellman "
     "benford bernoulli bessel bézier bloom bohr boltzmann bonferroni boole boyer boyle bragg "
     "bresenham brewer brooks burrows caesar carnot cauchy celsius chebyshev cholesky cohen "
     "conway cooley corasick coriolis coulomb cox cramer cronbach curie damerau darwin delaunay "
     "diffie dijkstra dirac dirichlet doppler dunning eisenhower einstein eratosthenes euclid "
     "euler fahrenheit faraday fermat fermi feynman fibonacci fisher fitts floyd ford fourier "
     "friedman fulkerson galois gantt gauss gibbs gini gödel goodhart hadamard hamming hanlon "
     "hausdorff heisenberg hellman hilbert hooke hubble huffman hyrum jaccard jacobi jaro jensen "
     "kahn kalman kaplan karatsuba karp kelvin kendall kepler kirchhoff knuth kolmogorov kruger "
     "kruskal kullback kutta lagrange lamport laplace leibler leibniz lempel levenshtein likert "
     "liskov lorentz luhn mahalanobis mandelbrot mann markov maslow maxwell meier merkle "
     "mersenne metcalfe minkowski moore morris morse murphy nagle nash navier neumann newton "
     "nyquist occam ohm pareto pascal pauli pearson petri planck poisson postel pratt prim "
     "pythagoras rabin raphson rayleigh reed reynolds richter riemann runge scholes schrödinger "
     "shamir shannon shapiro shor simpson smirnov snell sobel solomon spearman stokes tarjan "
     "taylor tukey turing venn viterbi voronoi wallis warshall weibull welch wheeler whitney "
     "wilcoxon wilk winkler yates zipf ziv achilles addison alzheimer apgar asperger babinski "
     "barré barrett barthel basedow beck behçet bell braden broca brudzinski brugada burkitt "
     "charcot cheyne colles coombs creutzfeldt crohn cushing danlos down duchenne dupuytren "
     "ehlers epley epstein barr ewing foley framingham gehrig gilbert gleason glasgow graves "
     "guillain hamilton hashimoto heimlich hodgkin hoehn holter homans horner huntington jakob "
     "kaposi karnofsky kawasaki kegel kernig klinefelter korsakoff lachman lasègue lewy lyme "
     "mallampati mantoux marfan mcburney mcmurray ménière paget papanicolaou parkinson phalen "
     "rankin raynaud rinne romberg rorschach sachs sjögren snellen tanner tay tinel tourette "
     "trendelenburg turner valsalva weber wells wernicke whipple willebrand wilms wilson yahr"},
    {RF_SIGN_NAMED,
     "algorithm algorithms law laws rule principle razor method formula equation equations "
     "identity constant number numbers sequence series sum transform transformation distribution "
     "process chain chains model matrix filter filters distance similarity index score scores "
     "scale ratio test tests correlation correction regression curve curves estimator divergence "
     "entropy code codes coding encoding cipher tree trees diagram chart set space machine sort "
     "shuffle exchange effect limit frequency equilibrium criterion criteria operator function "
     "dish architecture substitution clock twister triangulation decomposition sampling disease "
     "sign signs reflex maneuver manoeuvre procedure position catheter monitor fracture tendon "
     "area lymphoma sarcoma tumor tumour palsy thyroiditis esophagus oesophagus phenomenon "
     "dementia body bodies virus stage grade class classification positive negative exercises "
     "type enfermedad signo maniobra escala prueba ley algoritmo maladie signe loi algorithme "
     "malattia morbo morbus krankheit algorithmus gesetz doença ziekte choroba"},
    {RF_SIGN_NAMED | RF_SIGN_ALWAYS_NAMED,
     "theorem lemma conjecture inequality coefficient polynomial polynomials paradox syndrome "
     "teorema théorème síndrome syndrom"},
    {RF_SIGN_EVENT,
     "seen visit visited admitted admission discharged discharge appointment follow_up surgery "
     "diagnosed joined hired issued expires embauché embauchée expiry due created updated "
     "scheduled signed "
     "shipped started paid ordered renewed renews deadline meeting effective since "
     "until ingreso cita consulta termin aufnahme entlassung eintritt ausgestellt rendez_vous "
     "réunion visita afspraak wizyta"},
    {RF_SIGN_MEASURE,
     "bytes kb mb gb tb kib mib gib bits ns ms seconds rows records items units packets requests "
     "tokens cycles views people km kg tonnes usd eur gbp chf jpy cny inr sek nok dkk pln czk "
     "rub kr zł dollars euro euros pounds yen руб"},
    {RF_SIGN_TOTAL,
     "total totals sub_total grand_total sum average overall total_general suma subtotales "
     "promedio summe gesamt gesamtsumme zwischensumme insgesamt durchschnitt sous_total totaux "
     "somme moyenne totale subtotale totaal subtotaal eindtotaal soma total_geral razem ogółem "
     "summa totalt i_alt yhteensä celkem összesen toplam итого всего 合计 总计 小计 合計 小計 總計 "
     "합계"},
    {RF_SIGN_SETTING,
     "priority severity status tokenizer encoding charset algorithm locale time_zone currency "
     "category prioridad categoría priorität kategorie priorité statut catégorie priorità "
     "prioriteit prioridade priorytet prioritet приоритет статус"},
    {RF_SIGN_OUTCOME,
     "failed failure succeeded successful success attempt attempts denied rejected accepted "
     "expired required invalid error timeout locked blocked disabled enabled created updated "
     "deleted changed requested completed refreshed revoked mismatch"},
    {RF_SIGN_PRODUCT, "product product_name product_title item_name brand brand_name manufacturer "
                      "produkt producto produit marke marca marque"},
    {RF_SIGN_EVERYDAY,
     "addison barrett beck bell boyle brewer brooks cohen conway cox fisher floyd foley ford "
     "friedman gilbert hamilton jensen kaplan kendall mann maxwell meier moore morris murphy nash "
     "pascal pearson pratt reed reynolds shannon shapiro simpson solomon tanner taylor turner "
     "weber welch wells wheeler whitney wilson yates "
     "test tests number numbers code codes machine model chart class grade position set space "
     "process body monitor type positive negative area stage identity dish clock exchange limit"},
    {RF_SIGN_KEYWORD, "import use using require package class struct enum interface namespace def "
                      "func fn sub function"},
    {0, NULL},
};
