import { CircleCheck } from "lucide-react";
import { useEffect, useState } from "react";
import { failureOf } from "../api";
import { modelApi } from "../model/api";
import { Preparing } from "../model/Preparing";
import { POLL_MS, checkModel, modelStatus } from "../model/status";
import { Trouble } from "../parts/Trouble";
import type { Failure, ModelChoice, ModelTrial } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";

interface Result {
  about: string;
  trial?: ModelTrial;
  failure?: Failure;
  seconds?: number;
}

/** The test of one choice. Its outcome is shown only while the choice stays as it was. */
export function useTrial(choice: ModelChoice) {
  const about = JSON.stringify(choice);
  const [latest, setLatest] = useState<Result>();
  const result = latest?.about === about ? latest : undefined;
  const busy = Boolean(result && !result.trial && !result.failure);
  const loading = busy && !choice.preset && !choice.base_url;

  useEffect(() => {
    if (!loading) return;
    const poll = setInterval(checkModel, POLL_MS);
    return () => clearInterval(poll);
  }, [loading]);

  function run() {
    if (busy) return;
    const begun = { about };
    const at = performance.now();
    const end = (outcome: Partial<Result>) => {
      const seconds = (performance.now() - at) / 1000;
      setLatest((now) => (now === begun ? { about, seconds, ...outcome } : now));
      checkModel();
    };
    setLatest(begun);
    modelApi.test(choice).then(
      (trial) => end({ trial }),
      (error) => end({ failure: failureOf(error) }),
    );
  }

  return { ...result, busy, loading, images: choice.images, run };
}

type Trial = ReturnType<typeof useTrial>;

export function TestButton({ trial, name }: { trial: Trial; name?: string }) {
  return (
    <button
      type="button"
      aria-busy={trial.busy}
      aria-label={name && `${t.model.test}: ${name}`}
      onClick={({ currentTarget: { form } }) => (form?.reportValidity() ?? true) && trial.run()}
    >
      {trial.busy ? t.model.testing : t.model.test}
    </button>
  );
}

export function TrialOutcome(props: { trial: Trial }) {
  const { trial, failure, seconds, loading, images } = props.trial;
  const model = useStore(modelStatus);
  return (
    <div className="trial" role="status">
      {loading && model?.progress && <Preparing model={{ ...model, remark: "" }} />}
      {failure && (
        <Trouble
          failure={{
            ...failure,
            hint: `${failure.hint} ${t.model.failedAfter(rounded(seconds!))}`,
          }}
        />
      )}
      {trial && (
        <div className="passed">
          <CircleCheck />
          <div>
            <p>
              <strong>{t.model.answered(rounded(trial.seconds))}</strong>{" "}
              <span className="hint">
                {images
                  ? t.model.noPicture
                  : trial.context
                    ? t.model.contextIs(t.number(trial.context))
                    : t.model.contextUnknown}
              </span>
            </p>
            {!images && <q>{trial.text}</q>}
            {trial.remarks.map((remark) => (
              <p key={remark} className="hint">
                {remark}
              </p>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}

function rounded(seconds: number) {
  return t.number(Number(seconds.toPrecision(2)));
}
