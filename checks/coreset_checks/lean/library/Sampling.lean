/-! # The moments of a sample, and Markov's inequality -/
namespace Coreset
open Lean.Grind

variable {R X : Type} [OrderedField R] {P : Points R X} {m : Nat} {k : R}

/-! ## Sequences of draws -/

theorem avg_draws (P : Points R X) (m : Nat) (f : List X → R) :
    avg (draws P (m + 1)) f = avg P fun p => avg (draws P m) fun rest => f (p :: rest) := by
  rw [draws]
  generalize draws P m = others
  induction P with
  | nil => rfl
  | cons a P ih => rw [List.flatMap_cons, avg_append, ih, avg_map others a.1 (a.2 :: ·), avg]

theorem mem_draws (hP : IsSet P) (m : Nat) :
    ∀ a ∈ draws P m, 0 < a.1 ∧ a.2.length = m ∧ ∀ p ∈ a.2, support P p := by
  induction m with
  | zero => simpa [draws] using OrderedRing.zero_lt_one
  | succ m ih =>
    intro c mem
    obtain ⟨a, ha, mem⟩ := List.mem_flatMap.1 mem
    obtain ⟨b, hb, rfl⟩ := List.mem_map.1 mem
    obtain ⟨positive, length, inside⟩ := ih b hb
    exact ⟨mul_pos (hP.positive a ha) positive, congrArg (· + 1) length,
      List.forall_mem_cons.2 ⟨⟨a.1, ha⟩, inside⟩⟩

theorem draws_is_set (hP : IsSet P) (m : Nat) : IsSet (draws P m) where
  positive a mem := (mem_draws hP m a mem).1
  total := by
    induction m with
    | zero => exact avg_single _ _
    | succ m ih => rw [avg_draws, ih, hP.total]

theorem sum_add (l : List X) (f g : X → R) : sum l (fun p => f p + g p) = sum l f + sum l g := by
  induction l with
  | nil => simp only [sum]; grobner
  | cons a l ih => simp only [sum, ih]; grobner

theorem mean_sum (hP : IsSet P) (m : Nat) (f : X → R) :
    avg (draws P m) (fun l => sum l f) = (m : R) * avg P f := by
  induction m with
  | zero => simp only [draws, avg_single, sum, Semiring.natCast_zero]; grobner
  | succ m ih =>
    simp only [avg_draws, sum, avg_add, avg_const (draws_is_set hP m), ih, avg_const hP,
      Semiring.natCast_succ]
    grobner

/-- Of the m² pairs of draws, m are one draw twice. The others are independent. -/
theorem mean_pairs (hP : IsSet P) (m : Nat) (f : X → X → R) :
    avg (draws P m) (fun l => sum l fun a => sum l fun b => f a b)
      = (m : R) * (avg P fun a => f a a)
        + (m : R) * ((m : R) - 1) * avg P fun a => avg P fun b => f a b := by
  induction m with
  | zero => simp only [draws, avg_single, sum, Semiring.natCast_zero]; grobner
  | succ m ih =>
    simp only [avg_draws, sum, sum_add, avg_add, avg_const (draws_is_set hP m), mean_sum hP, ih,
      avg_mul, avg_const hP, Semiring.natCast_succ, ← avg_comm P P f]
    grobner

/-! ## Samples -/

/-- A sample is m ≥ 1 draws from the set P, and k is m as a number. -/
structure Sampling (P : Points R X) (m : Nat) (k : R) : Prop where
  isSet : IsSet P
  size : (m : R) = k
  positive : 1 ≤ k

theorem Sampling.inverse (s : Sampling P m k) : 0 < 1 / k ∧ k * (1 / k) = 1 := by
  have positive : 0 < k := Preorder.lt_of_lt_of_le OrderedRing.zero_lt_one s.positive
  rw [Field.div_eq_mul_inv, Semiring.one_mul]
  exact ⟨Field.IsOrdered.inv_pos_iff.2 positive, Field.mul_inv_cancel (Preorder.ne_of_gt positive)⟩

theorem Sampling.length (s : Sampling P m k) {l} (h : support (draws P m) l) :
    (l.length : R) = k :=
  h.elim fun _ mem => (congrArg Nat.cast (mem_draws s.isSet m _ mem).2.1).trans s.size

theorem Sampling.avg_uniform (s : Sampling P m k) {l} (h : support (draws P m) l) (f : X → R) :
    avg (uniform l) f = 1 / k * sum l f := by
  rw [uniform, s.length h]
  clear h
  generalize 1 / k = w
  induction l with
  | nil => simp only [List.map_nil, avg, sum]; grobner
  | cons a l ih => simp only [List.map_cons, avg, sum, ih]; grobner

theorem Sampling.sample_is_set (s : Sampling P m k) {l} (h : support (draws P m) l) :
    IsSet (uniform l : Points R X) where
  positive := List.forall_mem_map.2 fun _ _ => s.length h ▸ s.inverse.1
  total := by
    have ones (l : List X) : sum l (fun _ => (1 : R)) = (l.length : R) := by
      induction l with
      | nil => exact Semiring.natCast_zero.symm
      | cons a l ih => rw [sum, ih, List.length_cons, Semiring.natCast_succ, Semiring.add_comm]
    rw [s.avg_uniform h, ones, s.length h, CommSemiring.mul_comm, s.inverse.2]

/-- What is known of every sample Q. -/
structure Drawn (P : Points R X) (m : Nat) (Q : Points R X) : Prop where
  length : Q.length = m
  within : Within Q (support P)

theorem Sampling.drawn (s : Sampling P m k) {l} (h : support (draws P m) l) :
    Drawn P m (uniform l) := by
  obtain ⟨_, drawn⟩ := h
  obtain ⟨_, length, inside⟩ := mem_draws s.isSet m _ drawn
  refine ⟨(List.length_map _).trans length, fun p ⟨_, mem⟩ => ?_⟩
  obtain ⟨q, hq, same⟩ := List.mem_map.1 mem
  cases same
  exact inside _ hq

theorem one_draw {d : X → X → R} {Q : Points R X} (metric : IsMetric d) (s : Sampling P m k)
    (drawn : Drawn P m Q) (one : k ≤ 1) : meanDistance d Q Q ≤ 0 := by
  have : Q.length ≤ 1 := drawn.length ▸
    OrderedRing.le_of_natCast_le_natCast (R := R) m 1 (by rwa [s.size, Semiring.natCast_one])
  match Q, this with
  | [], _ => exact le_refl _
  | [a], _ => simp only [meanDistance, cost, avg, metric.self]; grind

/-! ## Moments -/

variable {f g : Points R X → R}

theorem expectation_congr (s : Sampling P m k) (h : ∀ Q, IsSet Q → f Q = g Q) :
    expectation P m f = expectation P m g :=
  avg_congr fun _ drawn => h _ (s.sample_is_set drawn)

theorem expectation_const (s : Sampling P m k) (c : R) : expectation P m (fun _ => c) = c :=
  avg_const (draws_is_set s.isSet m) c

theorem expectation_step {c a b : R} (hf : expectation P m f = a) (hg : expectation P m g = b) :
    expectation P m (fun Q => c * f Q + g Q) = c * a + b :=
  hf ▸ avg_step hg

theorem first_moment (s : Sampling P m k) (f : X → R) :
    expectation P m (fun Q => avg Q f) = avg P f := by
  rw [expectation, avg_congr fun _ h => s.avg_uniform h f, avg_mul, mean_sum s.isSet, s.size]
  have := s.inverse.2
  generalize 1 / k = w at *
  grobner

theorem second_moment (s : Sampling P m k) (f : X → X → R) :
    expectation P m (fun Q => avg Q fun a => avg Q fun b => f a b)
      = 1 / k * (avg P fun a => f a a) + (1 - 1 / k) * avg P fun a => avg P fun b => f a b := by
  have pairs (l) (h : support (draws P m) l) :
      (avg (uniform l) fun a => avg (uniform l) fun b => f a b)
        = 1 / k * (1 / k * sum l fun a => sum l fun b => f a b) := by
    rw [avg_ext fun a => s.avg_uniform h _, avg_mul, s.avg_uniform h]
  rw [expectation, avg_congr pairs, avg_mul, avg_mul, mean_pairs s.isSet, s.size]
  clear pairs
  have := s.inverse.2
  generalize 1 / k = w at *
  grobner

/-! ## Markov's inequality -/

/-- The statistic T is never negative, and its mean is at most U. -/
structure Bounded (P : Points R X) (m : Nat) (T : Points R X → R) (U : R) : Prop where
  nonneg : ∀ Q, IsSet Q → Drawn P m Q → 0 ≤ T Q
  mean : expectation P m T ≤ U

theorem Bounded.zero (P : Points R X) (m : Nat) : Bounded P m (fun _ => 0) 0 :=
  ⟨fun _ _ _ => le_refl 0, le_of_eq_of_le (avg_zero _) (le_refl 0)⟩

theorem Bounded.add {U V a : R} (hf : Bounded P m f U) (ha : 0 ≤ a) (hg : Bounded P m g V) :
    Bounded P m (fun Q => f Q + a * g Q) (U + a * V) where
  nonneg Q hQ drawn := add_nonneg (hf.nonneg Q hQ drawn) (mul_nonneg ha (hg.nonneg Q hQ drawn))
  mean := by
    rw [expectation, avg_add, avg_mul]
    exact OrderedAdd.add_le_add hf.mean (mul_le_mul_left hg.mean ha)

theorem markov {T : Points R X → R} {U p : R} {event : Points R X → Prop} (s : Sampling P m k)
    (bounded : Bounded P m T U) (δ : 0 ≤ 1 - p)
    (enough : ∀ Q, IsSet Q → Drawn P m Q → (1 - p) * T Q ≤ U → event Q) :
    p ≤ probability P m event := by
  have all := draws_is_set s.isSet m
  have nonneg (l) (h : support (draws P m) l) :=
    bounded.nonneg _ (s.sample_is_set h) (s.drawn h)
  have good (l) (h : support (draws P m) l) := enough _ (s.sample_is_set h) (s.drawn h)
  have mean := bounded.mean
  unfold probability expectation at *
  by_cases positive : 0 < U
  · -- On every sample, U ≤ U·[event] + (1 − p)·T.
    open Classical in
    have := avg_le all (f := fun _ => U)
      (g := fun l => U * (if event (uniform l) then 1 else 0) + (1 - p) * T (uniform l))
      fun l h => by
        have := mul_nonneg δ (nonneg l h)
        have := good l h
        clear nonneg good enough mean
        split <;> grind
    rw [avg_const all, avg_add, avg_mul, avg_mul] at this
    have scaled := mul_le_mul_left mean δ
    apply (Field.IsOrdered.mul_le_mul_iff_of_pos_left positive).1
    clear nonneg good enough
    grind
  · -- T is 0 on every sample, so the event is certain.
    have zero := zero_average all nonneg (le_trans mean (le_of_not_lt positive))
    have certain (l) (h : support (draws P m) l) : event (uniform l) := good l h (by
      rw [Std.le_antisymm (zero l h) (nonneg l h), Semiring.mul_zero]
      exact le_trans (avg_nonneg all nonneg) mean)
    rw [avg_congr fun l h => if_pos (certain l h), all.total]
    exact OrderedAdd.sub_nonneg_iff.1 δ

end Coreset
