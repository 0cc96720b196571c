/* The common part of OpenMP's runtime, whose header comes with the compiler. */
#pragma once
typedef struct {
  void *lock;
} omp_lock_t;
#ifdef __cplusplus
extern "C" {
#endif
int omp_get_thread_num(void), omp_get_num_threads(void),
    omp_get_max_threads(void), omp_get_num_procs(void), omp_in_parallel(void);
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int);
void omp_init_lock(omp_lock_t *), omp_destroy_lock(omp_lock_t *),
    omp_set_lock(omp_lock_t *), omp_unset_lock(omp_lock_t *);
double omp_get_wtime(void);
#ifdef __cplusplus
}
#endif
