//! The three ways to silence a finding.

use super::*;

fn rule() -> String {
    check(&repository(&[("web.yaml", &stuck("web"))]), &[]).rules().remove(0)
}

/// Workload `web` is silenced by `change`, or else by `config`, and `api` is not.
fn assert_only_web_is_silenced(change: impl Fn(String) -> String, config: &str) {
    let all = format!("{}---\n{}", change(stuck("web")), stuck("api"));
    let scratch = repository(&[("all.yaml", &all), (".kschedlint.yaml", config)]);
    let run = check(&scratch, &[]);
    assert_eq!(only_finding(&run)["workload"], "Deployment/default/api");
    assert_eq!(run.verdict("web"), "unschedulable");
    assert!(summary(&scratch, &[]).contains("Suppressed 1 finding"));
}

#[test]
fn a_comment_silences_its_line_block_or_document() {
    let comment = format!("# kschedlint: ignore not-checked, {} -- the pool comes on Monday", rule());
    assert_only_web_is_silenced(|text| text.replace("sdd}", &format!("sdd}} {comment}")), "");
    assert_only_web_is_silenced(|text| text.replace("  template:", &format!("  {comment}\n  template:")), "");
    assert_only_web_is_silenced(|text| format!("{comment}\n{text}").replace('\n', "\r\n"), "");
}

#[test]
fn an_annotation_silences_its_object() {
    let annotation = format!("metadata:\n  annotations: {{kschedlint/ignore: {} -- on Monday}}\n", rule());
    assert_only_web_is_silenced(|text| text.replacen("metadata:\n", &annotation, 1), "");
}

#[test]
fn the_configuration_silences_what_it_matches() {
    let config = format!(
        "suppress: [{{rule: {}, workload: Deployment/w*, path: '*.yaml', target: default, reason: on Monday}}]",
        rule()
    );
    assert_only_web_is_silenced(|text| text, &config);
}

#[test]
fn one_that_silences_nothing_is_reported() {
    let text = sound("web")
        .replacen("metadata:\n", "metadata:\n  annotations: {kschedlint/ignore: not-checked -- why}\n", 1)
        .replace("replicas: 1", "replicas: 1 # kschedlint: ignore not-checked -- why");
    let scratch =
        repository(&[("k8s/web.yaml", &text), (".kschedlint.yaml", "suppress: [{rule: not-checked, reason: why}]")]);
    assert_eq!(check(&scratch, &[]).rules(), ["unused-suppression"; 3]);
    assert_eq!(check(&scratch, &["k8s"]).rules(), ["unused-suppression"; 2]);
}

#[test]
fn one_without_a_reason_has_no_effect() {
    let text = stuck("web").replace("sdd}", &format!("sdd}} # kschedlint: ignore {}", rule()));
    let run = check(&repository(&[("web.yaml", &text)]), &[]);
    assert_eq!((run.status, run.rules()), (1, vec![rule(), "invalid-suppression".to_owned()]));
}

#[test]
fn an_annotation_counts_though_a_workload_elsewhere_has_its_name_at_the_same_offset() {
    let definition = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, \
        metadata: {name: toys.example.com}, spec: {group: example.com, scope: Namespaced, \
        names: {kind: Toy, plural: toys}, versions: [{name: v1, served: true, storage: true, \
        schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}]}}";
    let pod = "metadata: {name: a}\napiVersion: v1\nkind: Pod\nspec: {containers: [{name: a, image: a}]}\n";
    let rules = |annotations: &str| {
        let toy = format!("metadata: {{name: a{annotations}}}\napiVersion: example.com/v1\nkind: Toy\nsize: big\n");
        let files = [("definition.yaml", definition), ("pod.yaml", pod), ("toy.yaml", &toy)];
        repository(&files).run(&["check", "--format", "json"]).rules()
    };
    let [rule] = &rules("")[..] else { panic!("{:?}", rules("")) };
    assert_eq!(rules(&format!(", annotations: {{kschedlint/ignore: {rule} -- known}}")), [""; 0]);
}
