<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gamelan</groupId>
    <artifactId>gamelan-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gamelan</artifactId>
  <name>Gamelan</name>
  <description>The MPI library</description>

  <properties>
    <!-- A call must allocate nothing by design. What the compiler removes differs from run to run. -->
    <test.jvm.options>-XX:-DoEscapeAnalysis</test.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>gamelan</finalName>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>generate-kernels</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>-XX:+UseSerialGC</argument>
                <argument>src/build/GenerateKernels.java</argument>
                <argument>${project.build.directory}/generated-sources/kernels</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/kernels</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>coverage</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.jacoco</groupId>
            <artifactId>jacoco-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Off with -Dtest, which would replace the list below. -->
    <profile>
      <id>portable</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <!-- What macOS and Windows run. -->
              <execution>
                <id>portable</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>OsTest</include>
                    <include>MpiTest</include>
                    <include>MatchingTest</include>
                    <include>RequestTest</include>
                    <include>ShortFormsTest</include>
                    <include>ObjectCallsTest</include>
                    <include>IntercommunicatorTest</include>
                    <include>WindowTest</include>
                    <include>MatrixTest</include>
                    <include>ParallelFileTest</include>
                    <include>FileMistakesTest</include>
                  </includes>
                  <environmentVariables>
                    <GAMELAN_OS>portable</GAMELAN_OS>
                  </environmentVariables>
                  <argLine>${test.jvm.line}</argLine>
                  <reportNameSuffix>portable</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
